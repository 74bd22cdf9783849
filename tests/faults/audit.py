"""Holding the clients' ledger against the stored log. It needs Django, set up for the site in question."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import msgspec

from games.engine import referee
from games.engine.match_state import Source
from games.engine.verify import verify
from games.matches.endings import settle
from games.matches.log import reader
from games.matches.models import Match, Status
from games.matches.presenters import replays
from games.ratings.models import Result
from tests.faults.ledger import Witness, digest


def audit_file(path):
    return audit(msgspec.json.decode(Path(path).read_bytes(), type=list[Witness]))


def audit(witnesses):
    """Returns the problems found, as sentences, and a count of what was checked."""
    by_match, problems, counts = defaultdict(list), [], Counter()
    for witness in witnesses:
        by_match[witness.match].append(witness)
    settle()
    for match_id, present in by_match.items():
        snapshot = reader.load(match_id)
        history = list(reader.history(snapshot))
        found = [*_check_match(snapshot, history)]
        for witness in present:
            found += [*_check_frames(witness, snapshot, history), *_check_moves(witness, history)]
            counts["acknowledged moves"] += sum(move.acknowledged for move in witness.moves.values())
            counts["frames"] += len(witness.seen)
        problems += [f"Match {match_id}: {problem}" for problem in found]
        counts.update({"matches": 1, "ranked matches": snapshot.header.ranked, "steps": len(history)})
        counts["steps by bots"] += sum(position.step.source is Source.BOT for position in history)
    return {"problems": problems, "counts": counts}


def _check_match(snapshot, history):
    header = snapshot.header
    if snapshot.status != Status.FINISHED or Match.objects.get(pk=header.id).status != Status.FINISHED:
        yield f"it did not finish, and is {snapshot.status} at step {snapshot.seq}."
        return
    verdict = verify(header.game, msgspec.json.decode(msgspec.json.encode(replays.record(snapshot))))
    if not verdict.ok:
        yield f"its record does not verify. {verdict.detail}"
    for forfeit in history[-1].match_state.forfeits:
        yield f"seat {forfeit.seat} forfeited."
    for position in history:
        if position.step.source is Source.TIMEOUT:
            yield f"seat {position.step.seat} timed out at step {position.step.seq}, at {position.at:%X}."
    if header.ranked and Result.objects.filter(match=header.id, rating_after__isnull=False).count() != len(
        header.players
    ):
        yield "it was not rated once for each player."


def _check_frames(witness, snapshot, history):
    if witness.went_backwards:
        yield f"seat {witness.seat} was sent an earlier step after a later one."
    if (last := max(witness.seen, default=0)) < snapshot.seq:
        yield f"seat {witness.seat} was left behind at step {last} of {snapshot.seq}."
    game = snapshot.header.game
    for seq, seen in witness.seen.items():
        if seq > len(history) or seen != digest(game.view(history[seq - 1].match_state.state, witness.seat)):
            yield f"seat {witness.seat} was shown a step {seq} that is not in the log."


def _check_moves(witness, history):
    stored = defaultdict(list)
    for before, position in pairwise(history):
        step = position.step
        if step.seat == witness.seat and step.source is Source.PLAYER:
            stored[before.match_state.prompts[step.seat]].append(step.action)
    for prompt in stored.keys() | witness.moves.keys():
        move = witness.moves.get(prompt)
        sent = [referee.read_action(history[0].match_state.game, move.action)] if move else []
        if stored[prompt] != sent and (stored[prompt] or move.acknowledged):
            yield f"at prompt {prompt}, seat {witness.seat} sent {sent}, and the log has {stored[prompt]}."
