"""The API's JSON parser, and the functions that validate a request with a serializer."""

from typing import IO, Any

from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from config.rest.strict_json import MAX_BODY_BYTES, read_object


class StrictJSONParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> dict[str, Any]:
        return read_object(stream.read(MAX_BODY_BYTES + 1))


def read(serializer: type[Serializer[Any]], request: Request, *, partial: bool = False) -> dict[str, Any]:
    """Validate the request's body with this serializer, and return the validated data."""
    return _validated(serializer(data=request.data, partial=partial))


def read_query(serializer: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    """Validate the request's query string with this serializer, and return the validated data."""
    return _validated(serializer(data=request.query_params))


def _validated(bound: Serializer[Any]) -> dict[str, Any]:
    bound.is_valid(raise_exception=True)
    return dict(bound.validated_data)
