"""The practice and puzzle pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from games.matches.presenters import wording
from games.practice import progress
from games.rules import all_games

to_practice = RedirectView.as_view(pattern_name="practice")


@require_safe
@never_cache
def practice(request: HttpRequest) -> HttpResponse:
    context = {"games": wording.brief_catalogue(), "practice": progress.practice_of(request.user.pk)}
    return render(request, "practice/practice.html", context)


@require_safe
@never_cache
def puzzles(request: HttpRequest, game: str, daily: bool) -> HttpResponse:
    """Render the page without its puzzle. The browser fetches that, because finding one can be slow."""
    found = all_games().get(game.lower())
    if found is None or found.coach() is None:
        raise Http404
    return render(request, "practice/puzzles.html", {"game": wording.brief_entry(found), "daily": daily})
