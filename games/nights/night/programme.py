"""Builds a night's rounds, and checks that their rules work at every possible size of table."""

from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from config.refusal import Refusal
from games.engine.options import DEFAULT_PRESET
from games.matches.setup.terms import Terms, read_rules
from games.nights.models import Night, Round
from games.saved_rules.saving import changes_to_preset

MAX_ROUNDS = 30
MIN_TABLE_SIZE, MAX_TABLE_SIZE = 2, 8
MIN_ROUND_MINUTES, MAX_ROUND_MINUTES = 2, 240


def new_round(
    game: str,
    preset: str = DEFAULT_PRESET,
    rules: Mapping[str, object] | None = None,
    name: str = "",
    real: bool = False,
) -> Round:
    """Return an unsaved round, or raise Refusal if its rules are invalid."""
    found, _rules = read_rules(Terms(game, preset, rules or {}), MIN_TABLE_SIZE)
    preset = preset.strip().lower()
    changes = changes_to_preset(found, preset, rules or {})
    return Round(game=found.key, preset=preset, rules=changes, name=name, real=real)


def require_playable(night: Night, rounds: Iterable[Round], first: int = 1) -> None:
    """Raise Refusal unless each round works at every size of table.

    `first` is the first round's number. Three seats are always checked, because with tables of two an odd
    player makes a table of three. A friends' table is checked when it is seated, for those who are there.
    """
    if night.one_table:
        return
    for number, each in enumerate(rounds, first):
        if number > MAX_ROUNDS:
            raise Refusal(
                "too_many_rounds", _("A night has at most {most} rounds.").format(most=MAX_ROUNDS), 409
            )
        try:
            for size in range(MIN_TABLE_SIZE, max(night.table_size, 3) + 1):
                read_rules(Terms(each.game, each.preset, each.rules), size)
        except Refusal as refusal:
            detail, plain = (
                _("Round {number}: {fault}").format(number=number, fault=fault)
                for fault in (refusal.detail, refusal.plain)
            )
            raise Refusal(refusal.code, detail, refusal.status, plain=plain) from None


def store(night: Night, rounds: Sequence[Round]) -> None:
    for each in rounds:
        each.night = night
    Round.objects.bulk_create(rounds)
