"""The page from which a player enters the ranked queue."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.permissions import viewer_of
from games.lobby.matchmaking import JOIN_WITHIN
from games.matches.endings import wait_for_matches_of
from games.matches.presenters import wording
from games.matches.setup.ranked_terms import ranked_terms
from games.ratings.profiles import player_ratings_of
from games.rules import all_games


@require_safe
@never_cache
def ranked(request: HttpRequest) -> HttpResponse:
    viewer, offers = viewer_of(request), []
    if viewer and viewer.has_profile:
        wait_for_matches_of(viewer.pk)
        player_ratings = player_ratings_of(viewer)
        offers = [
            {
                "game": wording.brief_entry(all_games()[key], with_rules=True),
                "preset": terms.preset,
                "clock": terms.clock,
                "rating": player_ratings[key].rating if player_ratings[key].rated_matches else None,
            }
            for key, terms in ranked_terms().items()
        ]
    return render(request, "lobby/ranked.html", {"offers": offers, "join_within": JOIN_WITHIN})
