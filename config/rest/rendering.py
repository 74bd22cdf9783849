"""The renderer that lets an API view return a msgspec struct."""

from typing import Any

import msgspec
from rest_framework.renderers import JSONRenderer


class StructRenderer(JSONRenderer):
    """Renders a struct as JSON. Other data, such as a file to download, is rendered as DRF always does."""

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        if isinstance(data, msgspec.Struct):
            data = msgspec.to_builtins(data)
        return super().render(data, *args, **kwargs)
