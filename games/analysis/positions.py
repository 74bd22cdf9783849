"""Positions that players set up: advice on one, playing on from one, and taking one from a replay."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.models import User
from config.refusal import NotFound, Refusal
from games.analysis.hints import ask_the_coach, spend_hint_limits
from games.engine import consultation
from games.engine.consultation import Consultation
from games.engine.contract import AnyGame, Level
from games.engine.errors import BadPosition
from games.engine.match_state import MatchState, replay
from games.engine.positions import Positions
from games.matches import busy
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import Origin
from games.matches.presenters import wire
from games.matches.setup import seating
from games.matches.setup.terms import Terms, read_rules
from games.rules.hints import examine_position

CLOCK = 900  # only bots are kept waiting


class PositionAdvice(Consultation, frozen=True):
    schema_names: ClassVar = {"Option": "AdvisedChoice", "Method": "AnalysisMethod", "Action": "AnyAction"}


class Question(Struct, frozen=True):
    """A position with its rules, as the route for advice takes them."""

    preset: str
    rules: Annotated[dict[str, Any], Meta(description="Every option's value.")]
    position: wire.AnyPosition


def advice_on(game: AnyGame, asked: Mapping[str, Any], user_id: int | None, address: str) -> PositionAdvice:
    _require_no_match(game, user_id)
    match_state, _position = _set_up(game, asked)
    spend_hint_limits(user_id or address, address)
    coach, view = game.coach(), game.view(match_state.state, 0)
    assert coach
    findings = ask_the_coach(examine_position, game.key, view)
    found = consultation.put_in_words(
        coach, view, findings, coach.method(match_state.rules, match_state.players)
    )
    return PositionAdvice(*msgspec.structs.astuple(found))


def play_on(game: AnyGame, asked: Mapping[str, Any], user: User, level: Level) -> Snapshot:
    """Start a private match from the position, with a bot in every other seat."""
    _require_no_match(game, user.pk)
    match_state, position = _set_up(game, asked)
    terms = Terms(
        game.key,
        asked["preset"],
        asked["rules"],
        CLOCK,
        private=True,
        origin=Origin.POSITION,
        position=position,
    )
    return seating.open_table(terms, [user, *[level] * (match_state.players - 1)], host=user)


def at_step(snapshot: Snapshot, seq: int, seat: int | None) -> Question:
    """Return the position after a step, as the seat to act saw it. `seat` chooses, if several were to act."""
    header = snapshot.header
    if not snapshot.over:
        raise Refusal("match_not_over", _("A position shows what was hidden, so it waits for the end."), 409)
    positions = _positions_of(header.game)
    if not 1 <= seq < snapshot.seq:
        raise NotFound("not_found", _("Nobody had a move to make after that step."))
    *_earlier, match_state = replay(header.game, reader.read_steps(header.game, header.id, 0, seq))
    asker = seat if seat in match_state.to_act else match_state.to_act[0]
    position = positions.seen_in(header.game.view(match_state.state, asker))
    return Question(header.preset, header.rules, position)


def _positions_of(game: AnyGame) -> Positions[Any, Any, Any]:
    if game.coach() is None or (positions := game.positions()) is None:
        raise NotFound("not_found", _("The coach takes no positions of this game."))
    return positions


def _require_no_match(game: AnyGame, user_id: int | None) -> None:
    if user_id and busy.plays_people_at(game.key, user_id):
        raise Refusal(
            "in_a_match",
            _("You are in a match of this game against other people. Ask the coach once it is over."),
            403,
        )


def _set_up(game: AnyGame, asked: Mapping[str, Any]) -> tuple[MatchState, dict[str, Any]]:
    """Return a match at the position, and the position written as it is stored."""
    positions = _positions_of(game)
    try:
        position = positions.read(asked["position"])
        seats = positions.seats(position)
        _game, rules = read_rules(Terms(game.key, asked["preset"], asked["rules"]), seats)
        return consultation.set_up(game, rules, seats, asked["position"]), msgspec.to_builtins(position)
    except BadPosition as error:
        raise Refusal("bad_position", str(error), 422) from None
