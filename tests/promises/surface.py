"""Prints what a program can reach in the checkout that it is run from: routes, flags, chores and the like.

It also runs on released commits, so it uses nothing that the first release lacked.
"""

import inspect
import json
import os
import pkgutil
import re
from importlib import import_module

import django
import msgspec

PACKAGES = ("accounts", "config", "frontend", "games")
# These cannot be imported without PostgreSQL and Redis.
NEED_SERVICES = ("config.celery", "games.jobs.tasks")


def surface():
    """Each kind of thing, as a sorted list of lines. A later release may only add lines."""
    kinds = (routes, api, flags, variables, chores, constructors)
    return {kind.__name__: sorted(set(kind())) for kind in kinds}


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
    """Each operation, and each field that it takes or gives, however deep."""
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


def chores():
    from games.jobs.registry import all_chores

    for name, chore in all_chores().items():
        yield from (name, *getattr(chore, "former_names", ()))


def constructors():
    """griffe does not know that a struct's fields are its arguments."""
    for package in PACKAGES:
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if "._" not in found.name and not found.name.startswith(NEED_SERVICES):
                for name, cls in vars(import_module(found.name)).items():
                    if (
                        isinstance(cls, msgspec.StructMeta)
                        and cls.__module__ == found.name
                        and name[0] != "_"
                    ):
                        yield f"{found.name}.{name}({', '.join(map(_argument, _parameters(cls)))})"


def _parameters(cls):
    return inspect.signature(cls).parameters.values()


def _argument(parameter):
    by_name, optional = parameter.kind is parameter.KEYWORD_ONLY, parameter.default is not parameter.empty
    return f"{'*' * by_name}{parameter.name}{'?' * optional}"


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    print(json.dumps(surface(), indent=1))
