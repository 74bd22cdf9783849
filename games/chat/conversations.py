"""The two kinds of conversation: one match's, and that of a friends' table, which lasts the evening.

Each kind decides who may read and post, and which sockets hear a new line.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusal import Refusal
from games.chat.models import Line
from games.matches.live import broadcasts
from games.matches.log.players import players_at
from games.matches.models import ACTIVE, Match
from games.nights import signals
from games.nights.context import night_of
from games.nights.models import Attendee, Night
from games.nights.names import people_by_id
from games.nights.night import attendance
from games.realtime.broadcasts import Broadcast, compose


class Conversation(ABC):
    @property
    @abstractmethod
    def private(self) -> bool:
        """Return whether everyone here was invited."""

    @property
    @abstractmethod
    def live(self) -> bool:
        """Return whether anyone who can open its socket may read it."""

    @abstractmethod
    def lines(self) -> QuerySet[Line]:
        """Return every line, including the hidden ones."""

    @abstractmethod
    def visible_to(self, user_id: int | None) -> QuerySet[Line]:
        """Return the lines that this viewer may read, including those by people they have blocked."""

    @abstractmethod
    def require_may_post(self, user_id: int | None) -> None:
        """Raise Refusal if the user has no say here. None means a visitor."""

    @abstractmethod
    def names(self) -> Mapping[int | None, str]:
        """Return what each player is called here, by user id. Guests who share a nickname are numbered."""

    @abstractmethod
    def new_line(self, author: User) -> Line:
        """Return an unsaved line with no text."""

    @abstractmethod
    def send(self, content: Broadcast, *, only_spectators: bool = False) -> None: ...

    def refresh(self) -> None:
        """Tell every open page to fetch the chat again."""
        self.send(compose({"type": "chat_changed"}))


@dataclass(frozen=True)
class MatchChat(Conversation):
    match: Match

    @property
    def private(self) -> bool:
        return self.match.private

    @property
    def live(self) -> bool:
        return self.match.status in ACTIVE

    def lines(self) -> QuerySet[Line]:
        return Line.objects.filter(match=self.match).select_related("author")

    def visible_to(self, user_id: int | None) -> QuerySet[Line]:
        if not self._is_open_to(user_id):
            return Line.objects.none()
        lines = self.lines().filter(hidden=False)
        if self.live and is_seated(self.match, user_id):
            return lines.filter(Q(spectator=False) | Q(author=user_id))
        return lines

    def require_may_post(self, user_id: int | None) -> None:
        if not self._is_open_to(user_id):
            raise Refusal(
                "chat_closed", _("The match is over, and its chat is for those who were there."), 403
            )

    def names(self) -> Mapping[int | None, str]:
        seats = list(self.match.seats.select_related("user"))
        return {seat.user_id: player.name for seat, player in zip(seats, players_at(seats), strict=True)}

    def new_line(self, author: User) -> Line:
        spectator = not is_seated(self.match, author.pk)
        return Line(match=self.match, author=author, seq=self.match.seq, spectator=spectator)

    def send(self, content: Broadcast, *, only_spectators: bool = False) -> None:
        broadcasts.broadcast(self.match.pk, content, "spectators" if only_spectators else "everyone")

    def _is_open_to(self, user_id: int | None) -> bool:
        """After the end, the chat is for those who had a seat or said something."""
        return (
            self.live or is_seated(self.match, user_id) or self.lines().filter(author=user_id or 0).exists()
        )


@dataclass(frozen=True)
class TableChat(Conversation):
    night: Night
    # A game's link gets passed around, and must not open the whole evening's chat.
    by_match_link: bool = field(default=False, compare=False)

    @property
    def private(self) -> bool:
        return True

    @property
    def live(self) -> bool:
        return self.night.finished_at is None

    def lines(self) -> QuerySet[Line]:
        return Line.objects.filter(night=self.night).select_related("author")

    def visible_to(self, user_id: int | None) -> QuerySet[Line]:
        state = self._state_of(user_id)
        welcome = state != Attendee.State.REMOVED if state else self.live and not self.by_match_link
        return self.lines().filter(hidden=False) if welcome else Line.objects.none()

    def require_may_post(self, user_id: int | None) -> None:
        state = self._state_of(user_id)
        if state == Attendee.State.REMOVED:
            raise Refusal("chat_closed", attendance.removed_from(self.night).detail, 403)
        if self.night.closed:
            raise Refusal("chat_closed", _("A moderator has closed this table."), 403)
        if state is None:
            raise Refusal("chat_closed", _("This chat is for those who have joined the table."), 403)

    def names(self) -> Mapping[int | None, str]:
        people = people_by_id(self.night.attendees.order_by("pk").values_list("user", flat=True))
        return {user_id: person.name for user_id, person in people.items()}

    def new_line(self, author: User) -> Line:
        games = Match.objects.filter(fixture__round__night=self.night, started_at__isnull=False)
        match = games.order_by("fixture__round").last()
        return Line(
            night=self.night, match=match, author=author, seq=match.seq if match else 0, spectator=False
        )

    def send(self, content: Broadcast, *, only_spectators: bool = False) -> None:
        removed = self.night.attendees.filter(state=Attendee.State.REMOVED).values_list("user", flat=True)
        signals.broadcast(self.night.pk, {**content, "except_users": [*content["except_users"], *removed]})

    def _state_of(self, user_id: int | None) -> str | None:
        return self.night.attendees.filter(user=user_id or 0).values_list("state", flat=True).first()


def is_seated(match: Match, user_id: int | None) -> bool:
    return user_id is not None and match.seats.filter(user=user_id).exists()


def at_match(match: Match) -> Conversation:
    night = night_of(match.pk) if match.at_friends_table else None
    return TableChat(night, by_match_link=True) if night else MatchChat(match)


def of_line(line: Line) -> Conversation:
    if line.night:
        return TableChat(line.night)
    assert line.match is not None
    return MatchChat(line.match)


def of_user(user: User) -> set[Conversation]:
    """Return the conversations of the tables at which the user is now."""
    matches = Match.objects.filter(seats__user=user, status__in=ACTIVE)
    nights = Night.objects.filter(attendees__user=user, one_table=True, finished_at=None)
    return {*map(at_match, matches), *map(TableChat, nights)}
