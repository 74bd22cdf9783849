"""The pages for practice: puzzles, habits, and asking the coach."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from games.engine.contract import AnyGame
from games.engine.grading import AnyCoach
from games.matches.presenters import wording
from games.practice import habits, progress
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
    context = {"game": wording.brief_entry(_coached(game)[0]), "daily": daily}
    return render(request, "practice/puzzles.html", context)


@require_safe
@never_cache
def own_habits(request: HttpRequest, game: str) -> HttpResponse:
    found, user_id = _coached(game)[0], request.user.pk
    known = habits.habits_of(user_id, found) if user_id else habits.Habits([], 0, 0)
    return render(request, "practice/habits.html", {"game": wording.brief_entry(found), "habits": known})


@require_safe
@never_cache
def drill(request: HttpRequest, game: str, habit: str) -> HttpResponse:
    found, its_coach = _coached(game)
    text = its_coach.habits.get(habit)
    if text is None:
        raise Http404
    return render(
        request, "practice/drill.html", {"game": wording.brief_entry(found), "habit": habit, "text": _(text)}
    )


@require_safe
@never_cache
def coach(request: HttpRequest, game: str) -> HttpResponse:
    """Render the page on which to set up a position. The position itself is in the address's fragment."""
    found, its_coach = _coached(game)
    if found.positions() is None:
        raise Http404
    context = {"game": wording.catalogue_entry(found), "has_chart": its_coach.has_chart}
    return render(request, "practice/coach.html", context)


@require_safe
@never_cache
def chart(request: HttpRequest, game: str) -> HttpResponse:
    found, its_coach = _coached(game)
    if not its_coach.has_chart:
        raise Http404
    return render(request, "practice/chart.html", {"game": wording.catalogue_entry(found)})


def _coached(key: str) -> tuple[AnyGame, AnyCoach]:
    game = all_games().get(key.lower())
    if game is None or (found := game.coach()) is None:
        raise Http404
    return game, found
