"""Field types that responses share. For those that differ by game, `api/schema.py` completes the schema."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from config.rest.openapi import one_of, reference
from games.matches import models

AnyView = Annotated[Any, Meta(extra_json_schema=reference("AnyView"))]
AnySeen = Annotated[Any, Meta(extra_json_schema=reference("AnySeen"))]
AnyAction = Annotated[Any, Meta(extra_json_schema=reference("AnyAction"))]
AnyPosition = Annotated[Any, Meta(extra_json_schema=reference("AnyPosition"))]

Status = Annotated[str, one_of(models.Status.values)]
Origin = Annotated[str, one_of(models.Origin.values)]
Lines = Annotated[Sequence[str], Meta(description="The step in words; `{2}` stands for seat 2.")]
OwnLines = Annotated[
    Sequence[str] | None,
    Meta(description="The text of `log`, addressed to you. It is null if that is the same."),
]
