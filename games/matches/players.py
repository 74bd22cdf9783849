"""What each chair at a table is called."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from games.engine.contract import Level
from games.matches.models import Seat
from games.matches.snapshot import Kind, Player


def players_at(seats: Iterable[Seat]) -> tuple[Player, ...]:
    """In the order given. Select each seat's user with it. Bots and guests of one name are numbered."""
    seats = list(seats)
    players: dict[int, Player] = {}
    named: Counter[str] = Counter()
    for seat in sorted(seats, key=lambda seat: seat.chair):
        name, kind = _identity(seat)
        if kind in ("bot", "guest"):
            named[name] += 1
            name = f"{name} {named[name]}" if named[name] > 1 else name
        players[seat.chair] = Player(name, kind, cast(Level, seat.bot) or None, seat.present)
    return tuple(players[seat.chair] for seat in seats)


def _identity(seat: Seat) -> tuple[str, Kind]:
    if seat.bot:
        return f"{seat.bot.capitalize()} bot", "bot"
    if seat.user is None or seat.user.deleted_at:
        return ("Former player", "gone") if seat.present else ("Open seat", "open")
    user = seat.user
    return user.display_name, "guest" if user.is_guest else "bot_account" if user.is_bot else "player"
