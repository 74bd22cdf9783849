"""Decodes JSON from clients. It limits size and depth, and refuses text that PostgreSQL cannot store."""

import codecs
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from config.refusal import Refusal

MAX_BODY_BYTES = 64 * 1024
MAX_DEPTH = 16


def too_large(limit: int) -> Refusal:
    return Refusal(
        "too_large", _("That is too large: the limit is {limit} KB.").format(limit=limit // 1024), 413
    )


def read_object(raw: bytes, limit: int = MAX_BODY_BYTES) -> dict[str, Any]:
    """Decode a JSON object, or raise Refusal."""
    if len(raw) > limit:
        raise too_large(limit)
    try:
        value = msgspec.json.decode(raw.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("bad_json", _("That is not valid UTF-8 JSON: {error}.").format(error=error)) from None
    if not isinstance(value, dict):
        raise Refusal("bad_json", _("Send a JSON object."))
    # Most messages have no NUL and few brackets, so they need no inspection.
    if b"\\u0000" in raw or raw.count(b"[") + raw.count(b"{") > MAX_DEPTH:
        _inspect(value, 1)
    return value


def _too_deep() -> Refusal:
    return Refusal("too_deep", _("That JSON is nested more than {depth} deep.").format(depth=MAX_DEPTH))


def _inspect(value: object, depth: int) -> None:
    if isinstance(value, str) and "\0" in value:
        raise Refusal("bad_json", _("Text may not hold a NUL character."))
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _inspect(item, depth + 1)
