"""Hints during play, for a player whose opponents are all house bots."""

from collections.abc import Callable
from typing import Annotated, ClassVar, TypeVar, TypeVarTuple

from django.utils.translation import gettext as _, gettext_noop as N_
from msgspec import Meta, Struct
from msgspec.structs import replace

from config.http.rate_limits import RateLimit
from config.process.pool import in_another_process
from config.refusal import Refusal
from games.engine.coach import Aim, Method
from games.engine.grading import GradedAction
from games.matches.log.snapshot import Snapshot
from games.matches.models import Match, Status
from games.matches.moves import not_seated
from games.rules.hints import best_choices

HINTS = RateLimit("hints", 20, 60, N_("Too many hints."))
HINTS_FROM_AN_ADDRESS = RateLimit("hints from one address", 1000, 60, N_("Too many hints from one address."))
WAIT_SECONDS = 5

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Hint(Struct, frozen=True):
    schema_names: ClassVar = {"GradedAction": "HintChoice", "Method": "AnalysisMethod", "Action": "AnyAction"}

    prompt: int
    method: Method
    choices: list[GradedAction]
    aim: Annotated[Aim, Meta(description="What each `win` is the chance of.")] = "win"


def hint_for(snapshot: Snapshot, user_id: int, address: str) -> Hint:
    seat = snapshot.index_of(user_id)
    if seat is None:
        raise not_seated()
    opponents = [player for index, player in enumerate(snapshot.header.players) if index != seat]
    coach = snapshot.header.game.coach()
    if coach is None or snapshot.header.ranked or any(player.kind != "bot" for player in opponents):
        raise Refusal(
            "no_hints", _("Hints are only for tables where all your opponents are house bots."), 403
        )
    match_state = snapshot.position.match_state if snapshot.position else None
    if match_state is None or (prompt := match_state.prompts[seat]) is None:
        raise _not_your_turn()
    spend_hint_limits(user_id, address)
    view = match_state.game.view(match_state.state, seat)
    # The process that finds the choices writes only English, so they are phrased again here.
    choices = [
        replace(each, phrase=coach.phrase(view, each.action))
        for each in ask_the_coach(best_choices, match_state.game.key, view, match_state.seq + 1)
    ]
    if not Match.objects.filter(pk=snapshot.header.id, status=Status.PLAYING).update(hinted=True):
        raise _not_your_turn()
    return Hint(prompt, coach.method(match_state.rules, match_state.players), choices, coach.aim(view))


def spend_hint_limits(asker: int | str, address: str) -> None:
    """Count a question against both rate limits. `asker` is a user's id or, for a visitor, the address."""
    HINTS.spend(asker)
    HINTS_FROM_AN_ADDRESS.spend(address)


def _not_your_turn() -> Refusal:
    return Refusal("stale_prompt", _("It is not your turn."), 409)


def ask_the_coach(question: Callable[[*Args], T], *args: *Args) -> T:
    """Call the function in another process, and raise Refusal if it does not answer in time."""
    try:
        return in_another_process(question, *args)
    except TimeoutError:
        raise Refusal(
            "busy", _("The coach is busy. Ask again in a moment."), 429, retry_after=WAIT_SECONDS
        ) from None
