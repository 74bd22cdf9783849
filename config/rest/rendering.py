"""Lets an API view answer with a msgspec struct."""

from typing import Any, TypeVar

import msgspec
from rest_framework.renderers import JSONRenderer

S = TypeVar("S", bound=msgspec.Struct)


class StructRenderer(JSONRenderer):
    """Renders a struct or plain data as JSON. Most answers depend on who asks, so none may be cached."""

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None
    ) -> bytes:
        renderer_context["response"]["Cache-Control"] = "no-store"
        if isinstance(data, msgspec.Struct):
            data = msgspec.to_builtins(data)
        return super().render(data, accepted_media_type, renderer_context)


def from_row(struct: type[S], row: object) -> S:
    """Return a struct whose fields are the row's attributes of the same names."""
    return msgspec.convert(row, struct, from_attributes=True)
