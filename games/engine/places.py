"""Finishing places. They start at 1, and tied seats share the better place, as in 1, 2, 2, 4."""

from collections.abc import Sequence

Places = tuple[int, ...]


def places_by(keys: Sequence[tuple[int, ...]]) -> Places:
    """Return each seat's place, given a sort key for each seat. The lowest key comes first."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def share_of_win(places: Places, seat: int) -> float:
    """Return 1 for a sole winner and 0 for a loser. Seats that tie for first place share the 1."""
    return 1 / places.count(1) if places[seat] == 1 else 0.0


def with_forfeits(standings: Places, forfeits: Sequence[int]) -> Places:
    """Move the seats that forfeited below all the others. The first to forfeit comes last."""
    return places_by(
        [
            (1, -forfeits.index(seat)) if seat in forfeits else (0, place)
            for seat, place in enumerate(standings)
        ]
    )
