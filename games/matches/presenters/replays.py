"""The history of a match: its log in words, its replay and its record."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any

from django.utils.translation import gettext as _
from msgspec import Struct

from config.refusal import Refusal
from config.rest.openapi import one_of
from games.engine import observation
from games.engine.contract import Reveal, Viewer
from games.engine.match_state import Source
from games.engine.messages import Seen
from games.engine.records import build_record
from games.matches.log import reader
from games.matches.log.snapshot import Header, Snapshot
from games.matches.models import Origin
from games.matches.presenters import wire

LOG_STEPS = 200


class LogEntry(Struct, frozen=True):
    seq: int
    log: wire.Lines
    own_log: wire.OwnLines = None


class Log(Struct, frozen=True):
    results: list[LogEntry]


class ReplayStep(Struct, frozen=True):
    seq: int
    actor: int | None
    source: Annotated[str, one_of(source.value for source in Source)]
    at: datetime
    to_act: tuple[int, ...]
    view: wire.AnyView
    events: list[wire.AnySeen]
    log: wire.Lines
    own_log: wire.OwnLines = None


class Replay(Struct, frozen=True):
    steps: list[ReplayStep]


def choose_viewer(snapshot: Snapshot, user_id: int | None, asked: str | None) -> Viewer:
    """Return the point of view that the `as` parameter asks for.

    Until the match is over, this raises Refusal for any but the caller's own seat or a spectator's view.
    """
    own = snapshot.viewer_for(user_id)
    if not asked:
        return own
    viewers: dict[str, Viewer] = {"spectator": None, "all": Reveal.ALL}
    viewers |= {str(seat): seat for seat in range(len(snapshot.header.players))}
    if asked not in viewers:
        raise Refusal("invalid", _("as: choose from {choices}.").format(choices=", ".join(viewers)))
    if not snapshot.over and viewers[asked] not in (own, None):
        raise Refusal(
            "match_not_over", _("Other seats' cards and dice stay hidden until the match is over."), 409
        )
    return viewers[asked]


def log_in_words(
    snapshot: Snapshot, viewer: Viewer, last: int | None = LOG_STEPS, you: int | None = None
) -> list[LogEntry]:
    """Return the `last` steps as text, as `viewer` saw them. `you` is the reader's own seat.

    The caller must check that the reader may use this viewer. See `choose_viewer`.
    """
    game, last = snapshot.header.game, 1 if snapshot.latest_step_only else last
    steps = reader.read_steps(game, snapshot.header.id, snapshot.seq - last if last else 0, snapshot.seq)
    narrate = observation.narrate if viewer is Reveal.ALL else observation.narrate_discreetly
    return [
        LogEntry(
            step.seq, *_both_logs(narrate, snapshot, observation.observe(game, step.events, viewer), you)
        )
        for step in steps
    ]


def own_log(snapshot: Snapshot, user_id: int | None) -> list[tuple[int, Sequence[str]]]:
    """Return the latest steps' numbers and lines as this user reads them, for a table's page."""
    seat = snapshot.viewer_for(user_id)
    entries = log_in_words(snapshot, seat, you=seat) if snapshot.seq > 1 else []
    return [(entry.seq, entry.own_log or entry.log) for entry in entries]


def replay_steps(snapshot: Snapshot, viewer: Viewer, you: int | None = None) -> list[ReplayStep]:
    """Return every step that the rules show, as `viewer` saw it. `you` is the reader's own seat.

    The caller must check that the reader may use this viewer. See `choose_viewer`.
    """
    game, steps = snapshot.header.game, []
    latest = [snapshot.position] if snapshot.position else []
    for position in latest if snapshot.latest_step_only else reader.history(snapshot):
        step, match_state = position.step, position.match_state
        seen = observation.observe(game, step.events, viewer)
        view = game.view(match_state.state, viewer)
        logs = _both_logs(observation.narrate, snapshot, seen, you)
        steps.append(
            ReplayStep(step.seq, step.seat, step.source, position.at, match_state.to_act, view, seen, *logs)
        )
    return steps


def record(snapshot: Snapshot) -> dict[str, Any]:
    if not snapshot.over:
        raise Refusal(
            "match_not_over", _("The record holds every card and die, so it waits for the end."), 409
        )
    if snapshot.position is None:
        raise Refusal("not_started", _("The table closed before the deal, so there is no record."), 409)
    return record_of_ended(snapshot.header, snapshot.seq)


def record_of_ended(header: Header, seq: int) -> dict[str, Any]:
    """Return the match's record. It holds every secret, so the caller must check that the match is over."""
    steps = reader.read_timed_steps(header.game, header.id, 0, seq)
    chairs = sorted(player.chair for player in header.players)
    return build_record(
        header.game,
        [step for step, _ in steps],
        seed=header.seed,
        preset=header.preset,
        names=[player.name for player in header.players],
        times=[at.isoformat().replace("+00:00", "Z") for _, at in steps],
        entropy=header.entropy,
        chairs=[chairs.index(player.chair) for player in header.players],
        seating="given" if header.at_friends_table or header.origin == Origin.POSITION else "drawn",
    )


def _both_logs(
    narrate: Callable[..., list[str]], snapshot: Snapshot, seen: list[Seen], you: int | None
) -> tuple[list[str], list[str] | None]:
    """Return the lines as anyone reads them, and as addressed to `you` (None if those are the same)."""
    header = snapshot.header
    log = narrate(header.game, seen, None, header.ejected)
    own = log if you is None else narrate(header.game, seen, you, header.ejected)
    return log, None if own == log else own
