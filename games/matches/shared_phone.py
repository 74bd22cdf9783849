"""Which seat's view goes to someone who plays for others on one phone. By default it is a spectator's."""

from typing import Literal

from games.matches.log.snapshot import Snapshot

# This asks for the view of whichever of the caller's seats is to act. It suits a game with no secrets.
FOLLOW: Literal["turn"] = "turn"

Look = int | Literal["turn"] | None


def seat_to_show(snapshot: Snapshot, user_id: int | None, look: Look) -> int | None:
    """Return the seat whose view a socket gets. One that was asked for is shown only while it is to act."""
    seats, position = snapshot.shared_seats(user_id), snapshot.position
    if look is None or not seats or position is None or snapshot.over:
        return None
    to_act = position.match_state.to_act
    if look != FOLLOW:
        return look if look in seats and look in to_act else None
    # While someone else plays, the phone stays with whoever had it last.
    return min(seats, key=lambda seat: (to_act[0] - seat) % len(snapshot.header.players))
