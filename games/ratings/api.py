"""The API's routes for ratings, match histories and leaderboards. Anyone may read them."""

from typing import Annotated, ClassVar

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.names.validation import find_user
from accounts.permissions import viewer_of
from config.rest.openapi import AwareDatetime
from config.rest.rendering import from_row
from games.matches.api.requests import game_at
from games.matches.endings import wait_for_matches_of, wait_until_settled
from games.matches.log import reader
from games.matches.models import Match
from games.ratings import history, leaderboards, profiles
from games.ratings.forms import SearchForm
from games.ratings.models import Result


class Rating(Struct, frozen=True):
    rating: int
    matches: Annotated[int, Meta(description="Rated ones.")]
    provisional: bool


class Profile(Struct, frozen=True):
    username: str
    bot: bool
    ratings: Annotated[dict[str, Rating], Meta(description="By game.")]


class RatingChange(Struct, frozen=True):
    seat: int
    before: int
    after: int
    provisional: bool


class RatingChanges(Struct, frozen=True):
    results: list[RatingChange]


class PlayedMatch(Struct, frozen=True):
    id: str
    game: str
    ended_at: AwareDatetime
    ranked: bool
    void: bool
    place: int
    players: int
    change: Annotated[int | None, Meta(description="To the rating.")]


class RatingCorrection(Struct, frozen=True):
    game: str
    at: AwareDatetime
    change: int


class MatchHistory(Struct, frozen=True):
    schema_names: ClassVar = {"MatchHistory": "History"}

    results: list[PlayedMatch]
    corrections: Annotated[
        list[RatingCorrection], Meta(description="From voidings in the time that this page covers.")
    ]
    has_more: bool


class Leader(Struct, frozen=True):
    rank: int
    username: str
    rating: int
    matches: int


class Leaders(Struct, frozen=True):
    results: list[Leader]


@extend_schema(responses=Profile)
@api_view()
@permission_classes([AllowAny])
def player(request: Request, username: str) -> Response:
    """Get a player's rating in each game."""
    user = find_user(username)
    wait_for_matches_of(user.pk)
    ratings = {
        game: Rating(each.rating, each.rated_matches, each.provisional)
        for game, each in profiles.player_ratings_of(user).items()
    }
    return Response(Profile(user.username, user.is_bot, ratings))


@extend_schema(parameters=[OpenApiParameter(name) for name in SearchForm.base_fields], responses=MatchHistory)
@api_view()
@permission_classes([AllowAny])
def matches(request: Request, username: str) -> Response:
    """List a player's finished matches, the latest first, 20 to a page.

    `table` is `ranked` or `casual`. `outcome` is `won` or `lost`.
    """
    user, form = find_user(username), SearchForm(request.query_params)
    if not form.is_valid():
        raise ValidationError(
            {field: [str(each) for each in errors] for field, errors in form.errors.items()}
        )
    wait_for_matches_of(user.pk)
    page = history.page_of(user, viewer_of(request), form.search)
    results = [_played_match(played.result) for played in page.matches]
    corrections = [from_row(RatingCorrection, each) for each in page.corrections]
    return Response(MatchHistory(results, corrections, page.has_more))


def _played_match(result: Result) -> PlayedMatch:
    return PlayedMatch(
        id=result.match_id,
        game=result.game,
        ended_at=result.ended_at,
        ranked=result.ranked,
        void=result.void,
        place=result.place,
        players=result.players,
        change=result.change,
    )


@extend_schema(parameters=[OpenApiParameter("bots", description="Present: bots' ladder.")], responses=Leaders)
@api_view()
@permission_classes([AllowAny])
def leaderboard(request: Request, game: str) -> Response:
    """List a game's 50 best players, among those who played ranked in the last 30 days.

    Players with a provisional rating are left out.
    """
    rows = leaderboards.leaders(game_at(game).key, bots="bots" in request.query_params)
    results = [Leader(rank, each.user.username, each.rating, each.rated_matches) for rank, each in rows]
    return Response(Leaders(results))


@extend_schema(responses=RatingChanges)
@api_view()
@permission_classes([AllowAny])
def changes(request: Request, match_id: str) -> Response:
    """List how a match changed its players' ratings.

    The list is empty unless the match is ranked, finished and not void.
    """
    match = reader.find_row(match_id)
    wait_until_settled(Match.objects.filter(pk=match.pk, ranked=True))
    results = [
        RatingChange(result.seat, result.rating_before, result.rating_after, result.provisional)
        for result in Result.objects.filter(match=match).order_by("seat")
        if result.rating_before is not None and result.rating_after is not None
    ]
    return Response(RatingChanges(results))
