"""Creates demo cases for a moderator to practise on: two reports, a flag and an appeal."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.models.sanction import Kind
from games.chat.conversations import at_match
from games.chat.posting import say
from games.matches import endings
from games.matches.log import reader
from games.matches.setup import leaving
from games.moderation import discipline, farming
from games.moderation.models import Report
from games.moderation.reports import file_report
from games.operations.demo.matches import deal, play_on
from games.rules import all_games

QUARREL = (
    "Good luck!",
    "You will need it.",
    "Ooh, that was a lucky one.",
    "Lucky? You play like a wet beer mat. Go home, nobody wants you here.",
    "There is no need for that.",
)
REPORTED_LINE = 3


@transaction.atomic
def create_cases(users: Sequence[User], rng: Random) -> None:
    game = next(iter(all_games()))
    farmer, victim, bystander, appellant, *_, quitter, heckler = users
    _quarrel(game, victim, heckler, rng)
    file_report(bystander, heckler, Report.Reason.STALLING, text="Runs the clock down on every turn.")
    _farm(game, farmer, quitter)
    tomorrow = timezone.now() + timedelta(days=1)
    mute = appellant.sanctions.create(kind=Kind.MUTE, reason="Flooding the chat.", expires_at=tomorrow)
    discipline.appeal(appellant, mute.pk, "My pint went over the keyboard. It will not happen again.")


def _quarrel(game: str, victim: User, heckler: User, rng: Random) -> None:
    snapshot, lines = deal(game, [victim, heckler]), []
    for turn, text in enumerate(QUARREL):
        lines.append(say(at_match(reader.find_row(snapshot.header.id)), (victim, heckler)[turn % 2], text))
        snapshot = play_on(snapshot, rng, steps=3)
    play_on(snapshot, rng)
    file_report(victim, heckler, Report.Reason.ABUSE, line_id=lines[REPORTED_LINE].pk)


def _farm(game: str, farmer: User, quitter: User) -> None:
    for _ in range(farming.QUICK_FORFEITS):
        leaving.leave(deal(game, [farmer, quitter]).header.id, quitter)
    endings.settle()
