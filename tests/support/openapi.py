"""The OpenAPI schema, and a check that an answer is exactly what it says."""

import json
from functools import cache

from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator


@cache
def schema():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


@cache
def _closed_components():
    """JSON Schema allows fields that it does not list. Here they are drift."""
    components = schema()["components"]["schemas"]
    closed = {
        name: {"additionalProperties": False, **each} if "properties" in each else each
        for name, each in components.items()
    }
    return {"schemas": closed}


def check_against(component, answer):
    wanted = {"$ref": f"#/components/schemas/{component}", "components": _closed_components()}
    Draft202012Validator(wanted).validate(answer)
