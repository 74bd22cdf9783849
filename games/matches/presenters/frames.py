"""A frame is everything that one viewer may know. State reaches it only through `view` and `observe`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from config.i18n.languages import current_language, speaking
from games.engine import observation
from games.engine.messages import FIRST_FORMAT
from games.engine.places import Places
from games.engine.referee import TIMEOUTS_TO_FORFEIT
from games.matches.clocks import deadlines, schedule
from games.matches.log.players import named_in
from games.matches.log.snapshot import Player, Position, Snapshot
from games.matches.models import Origin, Status
from games.matches.presenters import wire
from games.matches.presenters.narration import in_words
from games.matches.presenters.wording import reason_text


def doc(text: str) -> Meta:
    return Meta(description=text)


class Frame(Struct, kw_only=True, tag="frame"):
    """Everything that one viewer may know."""

    id: str
    game: str
    status: wire.Status
    seq: Annotated[int, doc("Rises by one with each stored step.")]
    seat: Annotated[int | None, doc("Null for a spectator, and before seats are drawn.")] = None
    to_act: Sequence[int] = ()
    prompt: Annotated[int | None, doc("The `seq` at which this seat's decision opened.")] = None
    deadline: datetime | None = None
    view: wire.AnyView = {}
    events: Annotated[Sequence[wire.AnySeen], doc("What this viewer saw happen in step `seq`.")] = ()
    legal: Annotated[Sequence[wire.AnyAction], doc("At least one action for each different choice.")] = ()
    places: Places | None = None
    log: wire.Lines = ()
    own_log: wire.OwnLines = None
    players: Sequence[Player]
    me: Annotated[int | None, doc("The viewer's index in `players`.")]
    host: bool
    preset: str
    clock: int
    clock_reset: Annotated[bool, doc("The running clock was given time back after an outage.")] = False
    origin: wire.Origin = Origin.TABLE
    ranked: Annotated[bool, doc("Its result moves ratings.")]
    seats_reserved: Annotated[bool, doc("A seat stays its holder's, and nobody else can sit down.")] = False
    private: bool
    forfeits: Sequence[int] = ()
    reason: str | None = None
    reason_text: str | None = None
    commitment: Annotated[str, doc("SHA-256 of the seed.")]
    seed: Annotated[str | None, doc("Null until the match is over.")] = None
    rematch: str | None
    house_rules: Annotated[bool, doc("Some option differs from the preset.")] = False
    hosted_by: Annotated[int | None, doc("Until the deal, the host's index in `players`.")] = None
    grows: Annotated[bool, doc("Until the deal: a seat is added whenever the last is taken.")] = False
    away: Annotated[Sequence[int], doc("Until the deal, those in `players` who have left the page.")] = ()
    banned: Annotated[Sequence[int], doc("The seats that were forfeited by a ban.")] = ()
    timeouts: Annotated[int, doc("The viewer's, in a row.")] = 0
    timeouts_to_forfeit: int = TIMEOUTS_TO_FORFEIT
    restored: Annotated[bool, doc("It comes from a backup, so it is not rated.")] = False
    held: Annotated[Sequence[int], doc("Until the deal, those in `players` whose `join/` it waits for.")] = ()
    own_entropy: Annotated[str, doc("What the viewer has sent, up to the frame of the deal.")] = ""
    sitting: Annotated[str | None, doc("It changes if the viewer's seat is retaken or resealed.")] = None
    entropy: Annotated[Sequence[str] | None, doc("By chair, once a match of format 2 is over.")] = None
    want_pause: Annotated[Sequence[int], doc("The seats that want the match paused.")] = ()
    pause_waits_for: Annotated[Sequence[int], doc("The seats that have yet to agree to that.")] = ()
    paused_until: Annotated[datetime | None, doc("It is paused, and resumes then at the latest.")] = None


def frame_for(snapshot: Snapshot, user_id: int | None, language: str | None = None) -> Frame:
    """In that language, or else the current one."""
    language = language or current_language()
    header, position, me = snapshot.header, snapshot.position, snapshot.index_of(user_id)
    frame = Frame(
        id=header.id,
        game=header.game.key,
        status=snapshot.status,
        seq=snapshot.seq,
        players=named_in(language, header.players),
        me=me,
        host=me is not None and user_id == header.host_id,
        preset=header.preset,
        clock=header.clock,
        origin=header.origin,
        ranked=header.ranked,
        seats_reserved=header.seats_reserved,
        private=header.private,
        commitment=header.commitment,
        rematch=header.rematch_id,
        house_rules=header.house_rules,
        restored=header.restored,
    )
    if me is not None:
        frame.sitting = header.sittings[me]
        if frame.seq <= 1:
            chairs = sorted(player.chair for player in header.players)
            frame.own_entropy = header.entropy[chairs.index(header.players[me].chair)]
    if position:
        _show_table(frame, snapshot, position, me, language)
    elif header.status == Status.OPEN:
        frame.deadline = deadlines.deadline(header).at
        frame.hosted_by, frame.grows = snapshot.index_of(header.host_id), header.grows
        frame.away, frame.held = header.away, header.held
    else:
        frame.reason = header.reason
    if frame.reason:
        with speaking(language):
            frame.reason_text = reason_text(header.game, frame.reason)
        frame.seed = header.seed.hex()
    return frame


def frame_data(snapshot: Snapshot, user_id: int | None) -> dict[str, Any]:
    """The frame as JSON data, for a response or a page."""
    data: dict[str, Any] = msgspec.to_builtins(frame_for(snapshot, user_id))
    return data


def _show_table(
    frame: Frame, snapshot: Snapshot, position: Position, seat: int | None, language: str
) -> None:
    header, match_state = snapshot.header, position.match_state
    game = header.game
    frame.seat = seat
    frame.view = game.view(match_state.state, seat)
    frame.events = observation.observe(game, position.step.events, seat)
    frame.log, own = in_words(header, frame.events, seat, language)
    if own != frame.log:
        frame.own_log = own
    if match_state.forfeits:
        frame.forfeits, frame.banned = match_state.forfeited, header.banned
    if match_state.end:
        frame.places, frame.reason = match_state.end.places, match_state.end.reason
        frame.entropy = header.entropy if match_state.format > FIRST_FORMAT else None
        return
    frame.to_act = match_state.to_act
    frame.timeouts = match_state.timeouts[seat] if seat is not None else 0
    if header.want_pause:
        deciding = schedule.people_in_play(header, position)
        frame.want_pause = [each for each in deciding if each in header.want_pause]
        frame.pause_waits_for = [
            each for each in deciding if frame.want_pause and each not in header.want_pause
        ]
    frame.paused_until = schedule.paused_until(snapshot)
    if frame.paused_until:
        return
    if seat is not None and position.opened[seat]:
        frame.prompt, frame.legal, mover = match_state.prompts[seat], game.legal(frame.view), seat
    else:  # everyone else is shown the clock of whoever has been asked first
        mover = match_state.prompts.index(min(filter(None, match_state.prompts)))
    frame.deadline, frame.clock_reset = deadlines.deadline(header, position, mover)
