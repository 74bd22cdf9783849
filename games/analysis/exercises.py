"""What puzzles and mistakes share: showing a position, and grading the player's answer to it."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from config.refusal import Refusal
from games.engine import observation, referee
from games.engine.analysis import explain_at, rival_of
from games.engine.chance import SeededChance
from games.engine.errors import IllegalAction, MalformedAction
from games.engine.grading import Assessment, Grade
from games.engine.match_state import MatchState, Step
from games.engine.messages import Action
from games.matches.presenters import wire

LEAD_UP = 3  # steps


class Exercise(Struct, kw_only=True):
    """A position as its player faced it."""

    game: str
    seat: int
    seats: Annotated[int, Meta(description="How many are at the table.")]
    view: wire.AnyView
    legal: Sequence[wire.AnyAction]
    lead_up: Annotated[list[str], Meta(description="The last few moves in words; `{1}` stands for seat 1.")]


class MoveVerdict(Struct, kw_only=True):
    correct: bool
    best: wire.AnyAction
    best_phrase: Annotated[str, Meta(description="That action in words.")]
    explanation: str
    grade: Grade
    too_close: bool


def describe(log: Sequence[Step], match_state: MatchState, seat: int) -> dict[str, Any]:
    """Return the fields of an `Exercise`. `log` holds the steps that led to `match_state`."""
    game, view = match_state.game, match_state.game.view(match_state.state, seat)
    seen = observation.observe(game, [event for step in log[-LEAD_UP:] for event in step.events], seat)
    return {
        "game": game.key,
        "seat": seat,
        "seats": match_state.players,
        "view": view,
        "legal": game.legal(view),
        "lead_up": observation.narrate(game, seen, seat),
    }


def read_answer(match_state: MatchState, seat: int, raw: object) -> Action:
    """Return the action that the player sent, or raise Refusal if it is not legal in this position."""
    try:
        action: Action = match_state.game.read_action(raw)
        referee.act(match_state, seat, action, SeededChance(bytes(32)))
    except (MalformedAction, IllegalAction) as error:
        raise Refusal("illegal_action", str(error), 422) from None
    return action


def judge(match_state: MatchState, seat: int, action: Action, found: Assessment) -> dict[str, Any]:
    """Return the fields of a `MoveVerdict`. Any action that is not a fault counts as correct."""
    decision, coach = explain_at(match_state, seat, action, found), match_state.game.coach()
    assert coach
    best = action if found.grade == "best" else rival_of(match_state.game, found)
    return {
        "correct": not found.is_fault,
        "best": best,
        "best_phrase": coach.phrase(match_state.game.view(match_state.state, seat), best),
        "explanation": " ".join(filter(None, (decision.reason, decision.text))),
        "grade": found.grade,
        "too_close": found.too_close,
    }
