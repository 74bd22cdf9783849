"""Ratings, histories and leaderboards over HTTP. Anyone may read them."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.names.validation import find_user
from accounts.permissions import viewer_of
from games.matches.api.requests import game_at
from games.matches.endings import wait_for_matches_of, wait_until_settled
from games.matches.log import reader
from games.matches.models import Match
from games.ratings import history, leaderboards, profiles
from games.ratings.forms import SearchForm
from games.ratings.models import Result


class Rating(serializers.Serializer[Any]):
    rating = serializers.IntegerField()
    matches = serializers.IntegerField(source="rated_matches", help_text="Rated ones.")
    provisional = serializers.BooleanField()


class Profile(serializers.Serializer[Any]):
    username = serializers.CharField()
    bot = serializers.BooleanField()
    ratings = serializers.DictField(child=Rating(), help_text="By game.")


class RatingChange(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    before = serializers.IntegerField(source="rating_before")
    after = serializers.IntegerField(source="rating_after")
    provisional = serializers.BooleanField()


class RatingChanges(serializers.Serializer[Any]):
    results = RatingChange(many=True)


class PlayedMatch(serializers.Serializer[Any]):
    id = serializers.CharField(source="match_id")
    game = serializers.CharField()
    ended_at = serializers.DateTimeField()
    ranked = serializers.BooleanField()
    void = serializers.BooleanField()
    place = serializers.IntegerField()
    players = serializers.IntegerField()
    change = serializers.IntegerField(allow_null=True, help_text="To the rating.")


class RatingCorrection(serializers.Serializer[Any]):
    game = serializers.CharField()
    at = serializers.DateTimeField()
    change = serializers.IntegerField()


class History(serializers.Serializer[Any]):
    results = PlayedMatch(many=True)
    corrections = RatingCorrection(many=True, help_text="From voidings in the time that this page covers.")
    has_more = serializers.BooleanField()


class Leader(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField(source="standing.user.username")
    rating = serializers.IntegerField(source="standing.rating")
    matches = serializers.IntegerField(source="standing.rated_matches")


class Leaders(serializers.Serializer[Any]):
    results = Leader(many=True)


@extend_schema(responses=Profile)
@api_view()
@permission_classes([AllowAny])
def player(request: Request, username: str) -> Response:
    user = find_user(username)
    wait_for_matches_of(user.pk)
    ratings = profiles.standings_of(user)
    return Response(Profile({"username": user.username, "bot": user.is_bot, "ratings": ratings}).data)


@extend_schema(parameters=[OpenApiParameter(name) for name in SearchForm.base_fields], responses=History)
@api_view()
@permission_classes([AllowAny])
def matches(request: Request, username: str) -> Response:
    """Finished matches, the latest first, 20 a page. `table` is ranked or casual; `outcome`, won or lost."""
    user, form = find_user(username), SearchForm(request.query_params)
    if not form.is_valid():
        raise ValidationError(
            {field: [str(each) for each in errors] for field, errors in form.errors.items()}
        )
    wait_for_matches_of(user.pk)
    page = history.page_of(user, viewer_of(request), form.search)
    results = [played.result for played in page.matches]
    return Response(History({**vars(page), "results": results}).data)


@extend_schema(parameters=[OpenApiParameter("bots", description="Present: bots' ladder.")], responses=Leaders)
@api_view()
@permission_classes([AllowAny])
def leaderboard(request: Request, game: str) -> Response:
    """The best 50 of those who are established, and have played in the last 30 days."""
    entries = leaderboards.leaders(game_at(game).key, bots="bots" in request.query_params)
    return Response(Leaders({"results": entries}).data)


@extend_schema(responses=RatingChanges)
@api_view()
@permission_classes([AllowAny])
def changes(request: Request, match_id: str) -> Response:
    """What the match did to ratings. Empty unless it is ranked, finished and not void."""
    match = reader.find_row(match_id)
    wait_until_settled(Match.objects.filter(pk=match.pk, ranked=True))
    rated = Result.objects.filter(match=match, mu__isnull=False).order_by("seat")
    return Response(RatingChanges({"results": rated}).data)
