"""Building frames. A frame is everything that one viewer may know about a match at one step.

The game's state reaches a frame only through the game's `view` and `observe`, which hide cards and dice.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from config.i18n.languages import current_language, speaking
from games.engine import observation
from games.engine.messages import FIRST_FORMAT
from games.engine.places import Places
from games.engine.referee import TIMEOUTS_TO_FORFEIT
from games.matches.clocks import deadlines, schedule
from games.matches.log.players import named_in
from games.matches.log.snapshot import Player, Position, Snapshot
from games.matches.models import NO_CLOCK, Origin, Status
from games.matches.presenters import wire
from games.matches.presenters.narration import in_words
from games.matches.presenters.wording import reason_text


def doc(text: str) -> Meta:
    return Meta(description=text)


class Frame(Struct, kw_only=True, tag="frame"):
    """A match at one step, as one viewer may see it."""

    id: str
    game: str
    status: wire.Status
    seq: Annotated[int, doc("The number of the latest step. It rises by one with each step.")]
    seat: Annotated[int | None, doc("Your seat. It is null for a spectator, and before the deal.")] = None
    seats: Annotated[
        Sequence[int],
        doc("The indexes in `players` that share your phone. If any do, ask for a `seat` to see it."),
    ] = ()
    to_act: Sequence[int] = ()
    prompt: Annotated[
        int | None,
        doc("The `seq` at which you were asked to act, or null. If you may play out of turn, it is `seq`."),
    ] = None
    interruptible: Annotated[bool, doc("Some seat might play out of turn now. Who could is secret.")] = False
    deadline: datetime | None = None
    view: wire.AnyView = {}
    events: Annotated[Sequence[wire.AnySeen], doc("What you saw happen in step `seq`.")] = ()
    legal: Annotated[Sequence[wire.AnyAction], doc("Your actions, with at least one for each choice.")] = ()
    places: Places | None = None
    log: wire.Lines = ()
    own_log: wire.OwnLines = None
    latest_step_only: Annotated[bool, doc("The rules hide the log's earlier steps until the end.")] = False
    players: Sequence[Player]
    me: Annotated[int | None, doc("Your index in `players`, or null for a spectator.")]
    host: bool
    preset: str
    clock: Annotated[int, doc("Seconds for each action, or 0 if there is no clock.")]
    clock_reset: Annotated[bool, doc("The running clock was given time back after an outage.")] = False
    origin: wire.Origin = Origin.TABLE
    ranked: Annotated[bool, doc("The match's result changes ratings.")]
    seats_reserved: Annotated[bool, doc("Each seat is reserved, and nobody else can take it.")] = False
    private: bool
    forfeits: Sequence[int] = ()
    reason: str | None = None
    reason_text: str | None = None
    commitment: Annotated[str, doc("The SHA-256 hash of the seed.")]
    seed: Annotated[str | None, doc("The seed. It is null until the match is over.")] = None
    rematch: str | None
    house_rules: Annotated[bool, doc("Some option differs from the preset.")] = False
    rules_name: Annotated[str, doc("What the host calls these rules, if anything.")] = ""
    hosted_by: Annotated[int | None, doc("Until the deal, the host's index in `players`.")] = None
    grows: Annotated[bool, doc("Until the deal: a seat is added whenever the last is taken.")] = False
    first_chair: Annotated[
        int | None,
        doc("At a friends' table, the seats follow the chairs from this one on, and are not drawn."),
    ] = None
    away: Annotated[Sequence[int], doc("Until the deal, indexes in `players` who have left the page.")] = ()
    banned: Annotated[Sequence[int], doc("The seats that were forfeited by a ban.")] = ()
    timeouts: Annotated[int, doc("How many times in a row your clock has run out.")] = 0
    timeouts_to_forfeit: int = TIMEOUTS_TO_FORFEIT
    restored: Annotated[bool, doc("The match was restored from a backup, so it is not rated.")] = False
    held: Annotated[Sequence[int], doc("Indexes in `players` whose `join/` the deal is waiting for.")] = ()
    own_entropy: Annotated[str, doc("The entropy that you sent. It is empty after step 1.")] = ""
    sitting: Annotated[str | None, doc("This changes if your seat is retaken or loses its entropy.")] = None
    entropy: Annotated[Sequence[str] | None, doc("Each chair's entropy, at the end. Not in format 1.")] = None
    want_pause: Annotated[Sequence[int], doc("The seats that want the match paused.")] = ()
    pause_waits_for: Annotated[Sequence[int], doc("The seats that have yet to agree to a pause.")] = ()
    paused_until: Annotated[
        datetime | None, doc("During a pause, the latest time at which play resumes.")
    ] = None


def frame_for(
    snapshot: Snapshot, user_id: int | None, language: str | None = None, seat: int | None = None
) -> Frame:
    """Return the user's frame, in the given language or else the current one. None is a spectator.

    Someone who shares their phone gets the view of `seat`, if it is one of theirs, and else a spectator's.
    """
    language = language or current_language()
    return fill_in(outline_for(snapshot, user_id, language), snapshot, language, seat)


def outline_for(snapshot: Snapshot, user_id: int | None, language: str) -> Frame:
    """Return the part of a user's frames that follows from the header, and so stays from step to step."""
    header, me = snapshot.header, snapshot.index_of(user_id)
    frame = Frame(
        id=header.id,
        game=header.game.key,
        status=header.status,
        seq=0,
        players=named_in(language, header.players),
        me=me,
        seats=snapshot.shared_seats(user_id),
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
        rules_name=header.rules_name,
        restored=header.restored,
        first_chair=header.first_chair,
    )
    if me is not None:
        frame.sitting = header.sittings[me]
    return frame


def fill_in(outline: Frame, snapshot: Snapshot, language: str, seat: int | None = None) -> Frame:
    """Return a copy of the outline, with everything that belongs to the snapshot's step."""
    header, position, me = snapshot.header, snapshot.position, outline.me
    frame = replace(outline, status=snapshot.status, seq=snapshot.seq)
    if me is not None and frame.seq <= 1:
        chairs = sorted(player.chair for player in header.players)
        frame.own_entropy = header.entropy[chairs.index(header.players[me].chair)]
    if position:
        viewer = (seat if seat in frame.seats else None) if frame.seats else me
        _show_table(frame, snapshot, position, viewer, language)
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


def _show_table(
    frame: Frame, snapshot: Snapshot, position: Position, seat: int | None, language: str
) -> None:
    """Fill in the fields that a frame has only after the deal."""
    header, match_state = snapshot.header, position.match_state
    game = header.game
    frame.seat = seat
    frame.view = game.view(match_state.state, seat)
    frame.events = observation.observe(game, position.step.events, seat)
    if frame.seats:  # the log stays on the screen when the phone is passed on
        public = observation.observe(game, position.step.events, None)
        frame.log, own = in_words(header, public, None, language)
    else:
        frame.log, own = in_words(header, frame.events, seat, language)
    if own != frame.log:
        frame.own_log = own
    if match_state.forfeits:
        frame.forfeits, frame.banned = match_state.forfeited, header.ejected.banned
    if match_state.end:
        frame.places, frame.reason = match_state.end.places, match_state.end.reason
        frame.entropy = header.entropy if match_state.format > FIRST_FORMAT else None
        return
    frame.to_act, frame.latest_step_only = match_state.to_act, snapshot.latest_step_only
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
    frame.interruptible = match_state.interruptible
    if seat is not None and frame.interruptible and (actions := snapshot.out_of_turn(seat)):
        frame.prompt, frame.legal = frame.seq, actions
    if seat is not None and position.opened[seat]:
        frame.prompt, frame.legal, mover = match_state.prompts[seat], game.legal(frame.view), seat
    else:  # everyone else is shown the clock of whoever has been asked first
        mover = match_state.prompts.index(min(filter(None, match_state.prompts)))
    if header.clock != NO_CLOCK:
        frame.deadline, frame.clock_reset = deadlines.deadline(header, position, mover)
