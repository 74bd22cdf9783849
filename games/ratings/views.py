"""The leaderboard and profile pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts import sanctions
from accounts.models import User
from accounts.permissions import viewer_of
from games.matches.endings import wait_for_matches_of
from games.matches.presenters.wording import titles
from games.ratings import history, leaderboards, profiles
from games.ratings.forms import SearchForm
from games.ratings.scale import PROVISIONAL_MATCHES


@require_safe
def leaderboard(request: HttpRequest, game: str = "") -> HttpResponse:
    games, viewer, bots = titles(), viewer_of(request), "bots" in request.GET
    game = game or next(iter(games))
    if game not in games:
        raise Http404
    own = profiles.player_ratings_of(viewer)[game] if viewer and viewer.has_profile else None
    context = {
        "games": games,
        "game": game,
        "title": games[game],
        "bots": bots,
        "entries": leaderboards.leaders(game, bots=bots),
        "own": own,
        "own_rank": own and leaderboards.rank_of(own),
        "barred": own and sanctions.barred_from_ranked([own.user_id]),
        "needed": PROVISIONAL_MATCHES,
        "days": leaderboards.ACTIVE_DAYS,
    }
    return render(request, "ratings/leaderboard.html", context)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player, viewer = get_object_or_404(User.objects.named(username)), viewer_of(request)
    if not player.has_profile and player != viewer:
        raise Http404
    wait_for_matches_of(player.pk)
    form = SearchForm(request.GET)
    context = {
        "player": player,
        "blocked": viewer is not None and viewer.blocks.filter(blocked=player, inherited=False).exists(),
        "followed": viewer is not None and viewer.follows.filter(followed=player).exists(),
        "summaries": profiles.game_summaries_of(player, with_private=player == viewer),
        "rivals": profiles.rivals_of(player, viewer),
        "form": form,
        "page": history.page_of(player, viewer, form.search),
    }
    return render(request, "ratings/profile.html", context)
