"""Working out the name and the kind of player that each seat shows."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any, cast

from msgspec.structs import replace

from accounts.models import User
from accounts.names import labels
from accounts.names.validation import without_joiners
from config.i18n.languages import speaking
from games.engine.contract import Level
from games.matches.log.snapshot import Kind, Player
from games.matches.models import Seat

IDENTITY_FIELDS = ("username", "nickname", "is_guest", "is_bot", "deleted_at")
# The columns of a seat that `players_in_rows` reads.
PLAYER_COLUMNS = ("user", "chair", "bot", "present", *(f"user__{name}" for name in IDENTITY_FIELDS))


def players_at(seats: Iterable[Seat]) -> tuple[Player, ...]:
    """Return a `Player` for each seat, in the same order, with no two people under one name.

    Load the seats with `select_related("user")`.
    """
    seats = list(seats)
    identities = {seat.chair: _identity(seat) for seat in seats}
    names = unique_names({chair: identity for chair, identity in identities.items() if identity[1] != "open"})
    return tuple(
        Player(
            names.get(seat.chair, identities[seat.chair][0]),
            identities[seat.chair][1],
            cast(Level, seat.bot) or None,
            seat.present,
            seat.chair,
        )
        for seat in seats
    )


def players_in_rows(rows: Iterable[Any]) -> tuple[Player, ...]:
    """Do what `players_at` does, for seats that were read as named tuples."""
    return players_at(map(_as_seat, rows))


@lru_cache(maxsize=4096)
def named_in(language: str, players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Translate the names that the site gives, such as "Open seat". `players_at` returns them in English."""
    with speaking(language):
        return tuple(replace(player, name=labels.shown_name(player.name)) for player in players)


def unique_names(identities: dict[int, tuple[str, Kind]]) -> dict[int, str]:
    """Return a different name for each key, by adding a number to repeated names.

    An account keeps its name in preference to a guest or a house bot. Otherwise the lowest key keeps it.
    """
    chairs = sorted(
        identities, key=lambda chair: (identities[chair][1] not in ("player", "bot_account"), chair)
    )
    holders: dict[str, int] = {}
    repeats = [
        chair for chair in chairs if holders.setdefault(_as_read(identities[chair][0]), chair) != chair
    ]
    names = {chair: name for chair, (name, _) in identities.items()}
    for chair in repeats:
        numbered = (f"{identities[chair][0]} {number}" for number in count(2))
        names[chair] = next(name for name in numbered if holders.setdefault(_as_read(name), chair) == chair)
    return names


def _as_seat(row: Any) -> Seat:
    user = row.user and User(row.user, **{name: getattr(row, f"user__{name}") for name in IDENTITY_FIELDS})
    return Seat(chair=row.chair, bot=row.bot, present=row.present, user=user)


def _as_read(name: str) -> str:
    """Return the form in which names are compared, so that names which look alike count as equal."""
    return without_joiners(name).casefold()


def _identity(seat: Seat) -> tuple[str, Kind]:
    if seat.bot:
        return labels.BOTS[seat.bot], "bot"
    if seat.user is None or seat.user.deleted_at:
        return (labels.FORMER_PLAYER, "gone") if seat.present else (labels.OPEN_SEAT, "open")
    return identity_of(seat.user)


def identity_of(user: User) -> tuple[str, Kind]:
    if user.deleted_at:
        return labels.FORMER_PLAYER, "gone"
    return user.display_name, "guest" if user.is_guest else "bot_account" if user.is_bot else "player"
