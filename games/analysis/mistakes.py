"""Lists a player's own mistakes in a finished match, and grades a second try at one."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from config.refusal import NotFound, Refusal
from games.analysis import exercises
from games.analysis.exercises import Exercise, MoveVerdict
from games.analysis.hints import ask_the_coach, spend_hint_limits
from games.analysis.models import Accuracy
from games.analysis.reports import require_analysable
from games.engine.habits import Fault, FaultTally
from games.engine.match_state import MatchState, Step, replay
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.moves import not_seated
from games.rules.hints import assess_choice


class Mistake(Exercise, kw_only=True):
    match: str
    seq: Annotated[int, Meta(description="The step that was a fault.")]
    played: Annotated[str, Meta(description="That step's action, in words.")]


class Mistakes(Struct):
    results: list[Mistake]


def mistakes_of(snapshot: Snapshot, user_id: int, habit: str | None = None) -> Mistakes:
    """Return the user's mistakes in order of play. With `habit`, return only those of that kind."""
    seat, log, states = _own_match(snapshot, user_id)
    coach = snapshot.header.game.coach()
    assert coach
    found = []
    for seq in (fault.seq for fault in _faults(snapshot, seat) if habit in (None, fault.habit)):
        fields = exercises.describe(log[: seq - 1], states[seq - 2], seat)
        played = coach.phrase(fields["view"], log[seq - 1].action)
        found.append(Mistake(**fields, match=snapshot.header.id, seq=seq, played=played))
    return Mistakes(found)


def try_again(snapshot: Snapshot, user_id: int, address: str, seq: int, raw_action: object) -> MoveVerdict:
    seat, _log, states = _own_match(snapshot, user_id)
    if all(fault.seq != seq for fault in _faults(snapshot, seat)):
        raise _no_mistake()
    match_state = states[seq - 2]
    action = exercises.read_answer(match_state, seat, raw_action)
    spend_hint_limits(user_id, address)
    found = ask_the_coach(
        assess_choice, match_state.game.key, match_state.game.view(match_state.state, seat), action, seq
    )
    if found is None:  # an earlier version of the coach made the analysis
        raise _no_mistake()
    return MoveVerdict(**exercises.judge(match_state, seat, action, found))


def _no_mistake() -> Refusal:
    return NotFound("not_found", _("That step was not one of your mistakes."))


def _own_match(snapshot: Snapshot, user_id: int) -> tuple[int, list[Step], list[MatchState]]:
    require_analysable(snapshot)
    seat, header = snapshot.seat_of(user_id), snapshot.header
    if seat is None:
        raise not_seated()
    log = reader.read_steps(header.game, header.id, 0, snapshot.seq)
    return seat, log, list(replay(header.game, log))


def _faults(snapshot: Snapshot, seat: int) -> tuple[Fault, ...]:
    stored = (
        Accuracy.objects.filter(match=snapshot.header.id, seat=seat).values_list("faults", flat=True).first()
    )
    if stored is None:
        raise Refusal("not_analysed", _("The match has to be analysed first."), 409)
    return msgspec.convert(stored, FaultTally).faults
