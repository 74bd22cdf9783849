"""The terms of a table: its game, its rules and its clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec
from django.utils.translation import gettext as _

from config.refusal import Refusal
from games.engine.chance import ENTROPY, MAX_ENTROPY_DIGITS
from games.engine.contract import AnyGame
from games.engine.errors import BadRules
from games.engine.options import DEFAULT_PRESET
from games.matches.models import Match, Origin
from games.rules import find_game

DEFAULT_CLOCK = 30
MIN_CLOCK, MAX_CLOCK = 5, 7 * 86_400


@dataclass(frozen=True)
class Terms:
    """The settings of a table, which everyone who sits there agrees to."""

    game: str
    preset: str = DEFAULT_PRESET
    rules: Mapping[str, object] = field(default_factory=dict)
    clock: int = DEFAULT_CLOCK
    private: bool = False
    ranked: bool = False
    origin: Origin = Origin.TABLE
    seats_reserved: bool = False
    rules_name: str = ""
    position: Mapping[str, object] | None = None  # with `Origin.POSITION`


def read_rules(terms: Terms, players: int) -> tuple[AnyGame, msgspec.Struct]:
    """Return the game and its validated rules for that many players. Raises Refusal if they are invalid."""
    try:
        game = find_game(terms.game)
        return game, game.read_rules(players, terms.preset, terms.rules)
    except BadRules as error:
        raise Refusal("bad_rules", str(error), 422, plain=error.plain, field=error.option) from None


def terms_of(match: Match) -> Terms:
    """Return the match's terms for use at another table.

    They are never ranked, because a ranked match needs the queue or both players' agreement.
    """
    rules = find_game(match.game).complete_rules(match.rules)
    return Terms(match.game, match.preset, rules, match.clock, match.private, rules_name=match.rules_name)


def read_entropy(given: object) -> str:
    """Return a player's entropy in lower case, or "" for None. Raise Refusal if it is anything else."""
    digits = "" if given is None else given
    if not isinstance(digits, str) or not ENTROPY.fullmatch(digits.lower()):
        advice = _("Send at most {most} hexadecimal digits.").format(most=MAX_ENTROPY_DIGITS)
        raise Refusal("invalid", f"entropy: {advice}")
    return digits.lower()
