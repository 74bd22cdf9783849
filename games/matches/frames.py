"""A frame is everything that one viewer may know. State reaches it only through `view` and `observe`."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from games.engine import witness
from games.engine.contract import AnyGame
from games.engine.messages import Action, Seen
from games.engine.places import Places
from games.engine.referee import TIMEOUTS_TO_FORFEIT
from games.matches import schedule
from games.matches.models import Status
from games.matches.snapshot import Player, Position, Snapshot
from games.matches.wording import reason_text, with_bans


class Frame(Struct, kw_only=True, tag="frame"):
    id: str
    game: str
    status: str
    seq: int
    seat: int | None = None
    to_act: Sequence[int] = ()
    prompt: int | None = None
    deadline: datetime | None = None
    view: Any = {}
    events: Sequence[Seen] = ()
    legal: Sequence[Action] = ()
    places: Places | None = None
    log: Sequence[str] = ()
    players: Sequence[Player]
    me: int | None
    host: bool
    preset: str
    clock: int
    clock_reset: bool = False
    ranked: bool
    private: bool
    forfeits: Sequence[int] = ()
    reason: str | None = None
    reason_text: str | None = None
    commitment: str
    seed: str | None = None
    rematch: str | None
    house_rules: bool = False
    hosted_by: int | None = None
    grows: bool = False
    away: Sequence[int] = ()
    banned: Sequence[int] = ()
    timeouts: int = 0
    timeouts_to_forfeit: int = TIMEOUTS_TO_FORFEIT
    restored: bool = False


def frame_for(snapshot: Snapshot, user_id: int | None) -> Frame:
    header, position, me = snapshot.header, snapshot.position, snapshot.index_of(user_id)
    frame = Frame(
        id=header.id,
        game=header.game.key,
        status=snapshot.status,
        seq=snapshot.seq,
        players=header.players,
        me=me,
        host=me is not None and user_id == header.host_id,
        preset=header.preset,
        clock=header.clock,
        ranked=header.ranked,
        private=header.private,
        commitment=header.commitment,
        rematch=header.rematch_id,
        house_rules=header.house_rules,
        restored=header.restored,
    )
    if position:
        _show_table(frame, snapshot, position, me)
    elif header.status == Status.OPEN:
        frame.deadline = schedule.expiry(header)
        frame.hosted_by, frame.grows, frame.away = (
            snapshot.index_of(header.host_id),
            header.grows,
            header.away,
        )
    else:
        frame.reason = header.reason
    if frame.reason:
        frame.reason_text = reason_text(header.game, frame.reason)
        frame.seed = header.seed.hex()
    return frame


def frame_data(snapshot: Snapshot, user_id: int | None) -> dict[str, Any]:
    """The frame as JSON data, for a response or a page."""
    data: dict[str, Any] = msgspec.to_builtins(frame_for(snapshot, user_id))
    return data


@lru_cache(maxsize=4096)
def _in_words(game: AnyGame, seen: tuple[Seen, ...]) -> tuple[str, ...]:
    """Most viewers of a step saw the same."""
    return tuple(witness.narrate_discreetly(game, seen))


def _show_table(frame: Frame, snapshot: Snapshot, position: Position, seat: int | None) -> None:
    header, table = snapshot.header, position.table
    game = header.game
    frame.seat = seat
    frame.view = game.view(table.state, seat)
    frame.events = witness.observe(game, position.step.events, seat)
    frame.log = _in_words(game, tuple(frame.events))
    if table.forfeits:
        frame.forfeits, frame.banned = table.forfeited, header.banned
        frame.log = [with_bans(line, header.banned) for line in frame.log]
    if table.end:
        frame.places, frame.reason = table.end.places, table.end.reason
        return
    frame.to_act = table.to_act
    frame.timeouts = table.timeouts[seat] if seat is not None else 0
    opened = position.opened[seat] if seat is not None else None
    if seat is not None and opened:
        frame.prompt = table.prompts[seat]
        frame.legal = game.legal(frame.view)
    prompt = frame.prompt or min(filter(None, table.prompts))
    opened = opened or position.opened[table.prompts.index(prompt)]
    assert opened is not None
    frame.deadline = schedule.deadline(header, opened, prompt)
    frame.clock_reset = frame.deadline != opened + timedelta(seconds=header.clock)
