"""The API's route that streams all of a player's match records, a batch at a time."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

import msgspec
from django.http import StreamingHttpResponse
from django.utils.translation import gettext_noop as N_
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes, renderer_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from accounts.names.validation import find_user
from config.batches import batched
from config.http.queues import LONG_READS
from config.http.rate_limits import RateLimit, client_address
from config.rest.parsing import read_query
from config.rest.rendering import StructRenderer
from games.matches.api.requests import game_at
from games.matches.log import reader
from games.matches.presenters import replays
from games.realtime.threads import write_in_thread
from games.rules import all_games

LINES = "application/x-ndjson"
AT_ONCE = 20
STREAMS = RateLimit("downloads of a player's records", 60, 3600, N_("Too many downloads of records."))


class RecordsRequest(serializers.Serializer[Any]):
    game = serializers.CharField(required=False, max_length=30)
    since = serializers.DateTimeField(required=False, help_text="Only matches that ended after this.")


class _LinesRenderer(StructRenderer):
    """Lets a caller name the stream's media type in the `Accept` header."""

    media_type = LINES


@extend_schema(parameters=[RecordsRequest], responses={(200, LINES): OpenApiTypes.STR})
@api_view()
@permission_classes([AllowAny])
@renderer_classes([StructRenderer, _LinesRenderer])
def of_player(request: Request, username: str) -> StreamingHttpResponse:
    """Download the records of a player's finished public matches, one a line, the oldest first.

    Each record has the id of its match in `match`.
    """
    user, asked = find_user(username), read_query(RecordsRequest, request)
    game, since = asked.get("game"), asked.get("since")
    games = [game_at(game).key] if game else list(all_games())
    seats = user.seats.finished().filter(match__private=False, match__game__in=games)
    seats = seats.filter(match__ended_at__gt=since) if since else seats
    STREAMS.spend(client_address(request))
    return StreamingHttpResponse(
        _stream(
            list(seats.order_by("match__ended_at", "match").values_list("match", flat=True)),
            client_address(request),
        ),
        content_type=LINES,
        headers={"Content-Disposition": f'attachment; filename="taproom-{user.username}.jsonl"'},
    )


async def _stream(match_ids: list[str], address: str) -> AsyncIterator[bytes]:
    """Yield the records in batches.

    Between batches, a slow client holds no thread, no database connection and no turn in the request queue.
    """
    for batch in batched(match_ids, AT_ONCE):
        async with LONG_READS.turn(address):
            lines = await write_in_thread(_lines, batch)
        yield lines


def _lines(match_ids: Sequence[str]) -> bytes:
    return b"".join(map(_line, match_ids))


def _line(match_id: str) -> bytes:
    record = replays.record_of_ended(*reader.load_header(match_id))
    return msgspec.json.encode({"match": match_id, **record}) + b"\n"
