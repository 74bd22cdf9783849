"""OpenAPI: every operation may answer with an error of the one shape."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence for a person.")
    field = serializers.CharField(
        required=False, help_text="With `Prefer: plain-words`, the option at fault."
    )


class SchemaWithErrors(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            content = {
                "application/json": {"schema": self.resolve_serializer(ErrorSerializer, "response").ref}
            }
            operation["responses"]["4XX"] = {
                "description": "Refused; nothing was stored.",
                "content": content,
            }
            operation["responses"]["503"] = {"description": "The database is away.", "content": content}
        return operation
