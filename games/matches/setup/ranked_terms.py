"""The preset and the clock of each game's ranked matches, which the site's host can set."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.engine.errors import BadRules
from games.engine.options import DEFAULT_PRESET
from games.matches.models import Origin
from games.matches.setup.terms import DEFAULT_CLOCK, MAX_CLOCK, MIN_CLOCK, Terms
from games.rules import all_games

MAX_PLAYERS = 4


def ranked_terms() -> dict[str, Terms]:
    presets, clocks = _by_game("TAPROOM_RANKED_PRESETS"), _by_game("TAPROOM_RANKED_CLOCKS")
    return {
        game: Terms(
            game,
            _preset(game, presets.get(game)),
            clock=_clock(clocks.get(game)),
            ranked=True,
            origin=Origin.QUEUE,
            seats_reserved=True,
        )
        for game in all_games()
    }


def table_sizes(game: str) -> range:
    found = all_games()[game]
    return range(found.min_seats, min(found.max_seats, MAX_PLAYERS) + 1)


def _by_game(setting: str) -> dict[str, str]:
    """Parse a setting that lists entries of the form GAME=VALUE."""
    values = {}
    for entry in getattr(settings, setting):
        game, _, value = entry.lower().partition("=")
        if game not in all_games() or not value:
            games = ", ".join(all_games())
            raise ImproperlyConfigured(f"{setting}: {entry!r} is not GAME=VALUE for one of {games}.")
        values[game] = value
    return values


def _preset(game: str, preset: str | None) -> str:
    if preset is None:
        return DEFAULT_PRESET
    try:
        for seats in table_sizes(game):
            all_games()[game].read_rules(seats, preset)
    except BadRules as error:
        raise ImproperlyConfigured(f"TAPROOM_RANKED_PRESETS: {error}") from None
    return preset


def _clock(seconds: str | None) -> int:
    if seconds is None:
        return DEFAULT_CLOCK
    if not (seconds.isdecimal() and MIN_CLOCK <= int(seconds) <= MAX_CLOCK):
        raise ImproperlyConfigured(
            f"TAPROOM_RANKED_CLOCKS: a clock is {MIN_CLOCK} to {MAX_CLOCK} seconds, not {seconds!r}."
        )
    return int(seconds)
