"""Describes a match in words. Until the match is over, these show only what a spectator sees."""

import logging
import re
from dataclasses import dataclass
from typing import NamedTuple

from django.db import DatabaseError

from games.engine import referee
from games.engine.contract import Reveal
from games.matches.house_rules import has_house_rules
from games.matches.log import reader
from games.matches.log.players import players_at
from games.matches.models import Match, Seat, Status
from games.matches.presenters import replays, wording
from games.rules import all_games

logger = logging.getLogger(__name__)

_SEAT = re.compile(r"\{(\d)\}")
STATES = {
    Status.OPEN: "Waiting",
    Status.PLAYING: "Live",
    Status.FINISHED: "Finished",
    Status.ABORTED: "Aborted",
}


def endings() -> dict[str, str]:
    """Return a short label for each way in which a match can end."""
    of_games = [reason for game in all_games().values() for reason in game.endings]
    return {reason: label_of(reason) for reason in (*of_games, *referee.ENDINGS, *wording.ABORT_REASONS)}


def label_of(reason: str) -> str:
    return reason.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Summary:
    """Labels for a match that need no replay. Fetch the match with `evidence.with_players`."""

    match: Match

    @property
    def title(self) -> str:
        return wording.title_of(self.match.game)

    @property
    def named_seats(self) -> list[tuple[Seat, str]]:
        seats = self.match.seats.all()
        return [(seat, player.name) for seat, player in zip(seats, players_at(seats), strict=True)]

    @property
    def kind(self) -> str:
        return "Ranked" if self.match.ranked else "Private" if self.match.private else "Public"

    @property
    def void(self) -> bool:
        return hasattr(self.match, "voiding")

    @property
    def state(self) -> str:
        return "Void" if self.void else "Stuck" if self.match.failures else STATES[Status(self.match.status)]

    @property
    def tone(self) -> str:
        return {"Void": "danger", "Stuck": "danger", "Live": "brass"}.get(self.state, "")

    @property
    def house_rules(self) -> bool:
        game = all_games().get(self.match.game)
        return game is not None and has_house_rules(game, self.match.preset, self.match.rules)

    @property
    def ending(self) -> str:
        return label_of(self.match.reason)


class MatchDescription(NamedTuple):
    rules: list[str]
    ending: str
    steps: list[tuple[int, str]]


def describe_match(match: Match) -> MatchDescription | None:
    """Return the match's rules, ending and steps in words, or None if its log cannot be replayed.

    The page must still open in that case, because a moderator needs it to abort the match.
    """
    try:
        snapshot = reader.load(match.pk)
        header = snapshot.header
        entries = replays.log_in_words(snapshot, Reveal.ALL if snapshot.over else None, last=None)
        rules = wording.rules_summary(header.game, header.preset, header.rules, len(header.players))
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Match %s cannot be replayed", match.pk)
        return None
    steps = [
        (entry.seq, _SEAT.sub(lambda seat: header.players[int(seat[1])].name, " ".join(entry.log)))
        for entry in entries
    ]
    return MatchDescription(rules.summary, wording.reason_text(header.game, match.reason), steps)
