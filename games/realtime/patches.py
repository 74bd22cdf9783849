"""Messages that say how something stands, such as a frame, and the patches that lead from one to the next.

A patch maps each path that has changed to its new value, as in `{"seq": 8, "view.scores.1": 350}`. It is
worked out from two messages that were made for the same viewer, so it can reveal nothing that they do not.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from itertools import compress, count
from operator import is_not
from types import NoneType
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

Message = dict[str, Any]
Patch = dict[str, object]
# By the id of an earlier value: that value, which keeps its id from being reused, a later one, and the patch.
Memo = dict[int, tuple[object, object, Patch]]

# A list this long is worth comparing only once for a whole audience, and worth adding to item by item.
LONG = 8
_PLAIN = frozenset({int, bool, str, NoneType, datetime})


def text_message(content: object) -> Message:
    return {"type": "websocket.send", "text": msgspec.json.encode(content).decode()}


class State:
    """One message of a `kind` in which each replaces the last. Any number of sockets may be sent it."""

    __slots__ = ("_memo", "_patch", "_whole", "kind", "value")

    def __init__(self, kind: str, value: object, memo: Memo | None = None) -> None:
        """States that share their long lists can share a `memo` too."""
        self.kind, self.value, self._memo = kind, value, memo
        self._whole: Message | None = None
        self._patch: tuple[object, Message] | None = None

    def whole(self) -> Message:
        self._whole = self._whole or text_message(self.value)
        return self._whole

    def patch_from(self, earlier: object) -> Message:
        """Return the message that turns an earlier state's value into this one."""
        if self._patch is None or self._patch[0] is not earlier:
            patch: Patch = {}
            _compare_fields(earlier, self.value, "", patch, self._memo)
            self._patch = earlier, text_message({"type": "patch", "of": self.kind, "set": patch})
        return self._patch[1]


def _compare_fields(old: Any, new: Any, prefix: str, patch: Patch, memo: Memo | None) -> None:
    names, before, after = _field_names(new.__class__), astuple(old), astuple(new)
    # Most fields hold the very same object, and this skips those without a step in Python.
    for index in compress(count(), map(is_not, before, after)):
        value = after[index]
        if value == before[index]:
            continue
        if value.__class__ in _PLAIN:
            patch[prefix + names[index]] = value
        else:
            _note_change(before[index], value, prefix + names[index], patch, memo)


def _note_change(old: Any, new: Any, path: str, patch: Patch, memo: Memo | None) -> None:
    kind: Any = type(new)
    if kind is not old.__class__:
        patch[path] = new
    elif kind is tuple or kind is list:
        if len(old) < 2 or len(new) < len(old):
            patch[path] = new
        elif memo is None or len(old) < LONG:
            patch |= _list_patch(old, new, path)
        else:
            if id(old) not in memo or memo[id(old)][1] is not new:
                memo[id(old)] = old, new, _list_patch(old, new, path)
            patch |= memo[id(old)][2]
    elif _field_names(kind):
        _compare_fields(old, new, f"{path}.", patch, memo)
    else:
        patch[path] = new


def _list_patch(old: Sequence[Any], new: Sequence[Any], path: str) -> Patch:
    """Return the changes to a list that has not shrunk, or the whole list if that is likely to be shorter."""
    patch: Patch = {}
    if isinstance(new[0], Struct) and (len(new) == len(old) or len(old) >= LONG):
        for index, before in enumerate(old):
            if before != new[index]:
                _note_change(before, new[index], f"{path}.{index}", patch, None)
    elif len(old) < LONG or new[: len(old)] != old:
        return {path: new}
    patch |= {f"{path}.{index}": new[index] for index in range(len(old), len(new))}
    # A path costs about as much as two fields of an item that is sent whole.
    return patch if 2 * len(patch) <= len(new) * (len(_field_names(new[0].__class__)) or 1) else {path: new}


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    """Return the keys that a value of this type always has in JSON, or none if it must be sent whole."""
    if not issubclass(kind, Struct):
        return ()
    fields, config = msgspec.structs.fields(kind), kind.__struct_config__
    if config.omit_defaults or config.array_like or any(field.default is msgspec.UNSET for field in fields):
        return ()
    return tuple(field.encode_name for field in fields)
