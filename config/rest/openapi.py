"""Extensions to drf-spectacular that describe structs, and add the error responses to every operation."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any

import msgspec
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent

from config.refusal import Error

Schema = dict[str, Any]

# The schema gives a datetime the format `date-time` only if it is declared to have a time zone.
AwareDatetime = Annotated[datetime, msgspec.Meta(tz=True)]
# Leaves a field out of its component's `required` list.
NOT_REQUIRED = msgspec.Meta(extra_json_schema={"omitted_if_default": True})


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def one_of(values: Iterable[str]) -> msgspec.Meta:
    return msgspec.Meta(extra_json_schema={"enum": list(values)})


def describe_structs(types: Sequence[Any], rename: Callable[[str], str]) -> dict[str, Schema]:
    """Return the schema components of these structs and of all that they hold, by name.

    `rename` turns the name of a class into the name of its component.
    """
    _, found = msgspec.json.schema_components(types, ref_template="#/struct/{name}")
    text = re.sub(r'#/struct/([^"]+)', lambda match: reference(rename(match[1]))["$ref"], json.dumps(found))
    return {
        rename(name): _as_sent(schema) for name, schema in json.loads(text, object_hook=_plain_array).items()
    }


def _as_sent(struct: Schema) -> Schema:
    """Mark every field as required, apart from those that are marked `omitted_if_default`.

    msgspec treats a field with a default as optional, as it is in input. A response always includes it.
    A struct that forbids unknown fields is input, so it is left as msgspec has it.
    """
    del struct["title"]
    fields = struct.get("properties", {})  # a struct that is sent as an array has none
    if fields and struct.get("additionalProperties") is not False:
        struct["required"] = [
            name for name, field in fields.items() if not field.pop("omitted_if_default", False)
        ]
    for field in fields.values():
        field.pop("default", None)
    return struct


def _plain_array(schema: Schema) -> Schema:
    """Describe a tuple of one type as a plain array, because few client generators read `prefixItems`."""
    if (items := schema.get("prefixItems")) and all(item == items[0] for item in items):
        schema["items"] = schema.pop("prefixItems")[0]
    return schema


class StructSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Lets `extend_schema` take a struct.

    A struct may have a `schema_names` dict, which maps class names to component names. It applies to the
    struct itself and to the structs that it holds.
    """

    target_class = "msgspec.Struct"
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        return self._rename(self.target.__name__)

    def map_serializer(self, auto_schema: Any, direction: Any) -> Schema:
        components = describe_structs([self.target], self._rename)
        own = components.pop(self._rename(self.target.__name__))
        for name, schema in components.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, object=name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
            if auto_schema.registry[component].schema != schema:
                raise TypeError(f"Two types are called {name}. Rename one in `schema_names`.")
        return own

    def get_identity(self, auto_schema: Any, direction: Any) -> str:
        return self._rename(self.target.__name__)

    def _rename(self, name: str) -> str:
        return str(getattr(self.target, "schema_names", {}).get(name, name))


class SchemaWithErrors(AutoSchema):
    """Adds the 4XX and 503 responses to every operation."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(Error, "response")  # type: ignore[arg-type]
            content = {"application/json": {"schema": error.ref}}
            operation["responses"]["4XX"] = {
                "description": "Refused; nothing was stored.",
                "content": content,
            }
            operation["responses"]["503"] = {"description": "The database is away.", "content": content}
        return operation
