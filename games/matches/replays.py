"""Looking back over a match: its log in words, its replay and its record."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from config.refusal import Refusal
from games.engine import witness
from games.engine.contract import Reveal, Viewer
from games.engine.messages import Seen
from games.engine.records import build_record
from games.engine.table import Source
from games.matches import reader, wording
from games.matches.snapshot import Snapshot

LOG_STEPS = 200


class LogEntry(Struct, frozen=True):
    seq: int
    log: list[str]


class ReplayStep(Struct, frozen=True):
    seq: int
    actor: int | None
    source: Source
    at: datetime
    to_act: tuple[int, ...]
    view: Any
    events: list[Seen]
    log: list[str]


def choose_viewer(snapshot: Snapshot, user_id: int | None, asked: str | None) -> Viewer:
    """Until the match is over, a caller may look only through their own eyes or a spectator's."""
    own = snapshot.seat_of(user_id)
    if not asked:
        return own
    viewers: dict[str, Viewer] = {"spectator": None, "all": Reveal.ALL}
    viewers |= {str(seat): seat for seat in range(len(snapshot.header.players))}
    if asked not in viewers:
        raise Refusal("invalid", f"as: choose from {', '.join(viewers)}.")
    if not snapshot.over and viewers[asked] not in (own, None):
        raise Refusal(
            "match_not_over", "Other seats' cards and dice stay hidden until the match is over.", 409
        )
    return viewers[asked]


def log_in_words(snapshot: Snapshot, viewer: Viewer, last: int | None = LOG_STEPS) -> list[LogEntry]:
    """The caller vouches for the viewer; see `choose_viewer`."""
    game = snapshot.header.game
    steps = reader.read_steps(game, snapshot.header.id, snapshot.seq - last if last else 0, snapshot.seq)
    narrate = witness.narrate if viewer is Reveal.ALL else witness.narrate_discreetly
    return [
        LogEntry(step.seq, _with_bans(snapshot, narrate(game, witness.observe(game, step.events, viewer))))
        for step, _ in steps
    ]


def replay_steps(snapshot: Snapshot, viewer: Viewer) -> list[ReplayStep]:
    """The caller vouches for the viewer; see `choose_viewer`."""
    game, steps = snapshot.header.game, []
    for position in reader.history(snapshot):
        step, table = position.step, position.table
        seen = witness.observe(game, step.events, viewer)
        view, log = game.view(table.state, viewer), _with_bans(snapshot, witness.narrate(game, seen))
        steps.append(ReplayStep(step.seq, step.seat, step.source, position.at, table.to_act, view, seen, log))
    return steps


def record(snapshot: Snapshot) -> dict[str, Any]:
    if not snapshot.over:
        raise Refusal("match_not_over", "The record holds every card and die, so it waits for the end.", 409)
    if snapshot.position is None:
        raise Refusal("not_started", "The table closed before the deal, so there is no record.", 409)
    header = snapshot.header
    steps = reader.read_steps(header.game, header.id, 0, snapshot.seq)
    return build_record(
        header.game,
        [step for step, _ in steps],
        seed=header.seed,
        preset=header.preset,
        names=[player.name for player in header.players],
        times=[at.isoformat().replace("+00:00", "Z") for _, at in steps],
    )


def _with_bans(snapshot: Snapshot, lines: list[str]) -> list[str]:
    return [wording.with_bans(line, snapshot.header.banned) for line in lines]
