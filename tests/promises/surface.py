"""Lists the routes, API fields, command flags and environment variables of the checkout that it runs in."""

import json
import os
import re

import django

PACKAGES = ("accounts", "config", "frontend", "games")


def routes():
    from django.urls import get_resolver

    from config.asgi import application

    def walk(patterns, prefix):
        for each in patterns:
            address = prefix + re.sub(r"<[^>]+>", "<>", str(each.pattern))
            yield from walk(each.url_patterns, address) if hasattr(each, "url_patterns") else [address]

    yield from walk(get_resolver().url_patterns, "/")
    yield from walk(application.application_mapping["websocket"].routes, "socket /")


def api():
    """Yield each operation, and each field that it takes or returns, however deeply nested."""
    from drf_spectacular.generators import SchemaGenerator

    schema = SchemaGenerator().get_schema(public=True)

    def fields(node, path):
        if "$ref" in node:
            node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        for inner in [*node.get("allOf", ()), *node.get("anyOf", ()), *node.get("oneOf", ())]:
            yield from fields(inner, path)
        for inner in filter(None, (node.get("items"), node.get("additionalProperties"))):
            yield from fields(inner, path)
        for name, inner in node.get("properties", {}).items():
            yield f"{path}.{name}"
            yield from fields(inner, f"{path}.{name}")

    for address, methods in schema["paths"].items():
        for method, operation in methods.items():
            name = f"{method.upper()} {address}"
            yield from (f"{name} ?{each['name']}" for each in operation.get("parameters", ()))
            for part, body in [("takes", operation.get("requestBody", {})), *operation["responses"].items()]:
                yield f"{name} {part}"
                for content in body.get("content", {}).values():
                    yield from fields(content["schema"], f"{name} {part} ")


def flags():
    from django.core.management import BaseCommand, get_commands, load_command_class

    stock = BaseCommand().create_parser("taproom", "")._option_string_actions
    for name, app in get_commands().items():
        if app.startswith(PACKAGES):
            yield name
            for action in load_command_class(app, name).create_parser("taproom", name)._actions:
                yield from (
                    f"{name} {flag}" for flag in action.option_strings or [action.dest] if flag not in stock
                )


def variables():
    from config.settings import environment

    return environment.KNOWN


KINDS = (routes, api, flags, variables)

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    print(json.dumps({kind.__name__: sorted(set(kind())) for kind in KINDS}, indent=1))
