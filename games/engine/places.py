"""Finishing places. They start at 1, and tied seats share the better one (1, 2, 2, 4)."""

from collections.abc import Sequence

Places = tuple[int, ...]


def places_by(keys: Sequence[tuple[int, ...]]) -> Places:
    """Places by seat, the lowest key first."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def with_forfeits(standings: Places, forfeits: Sequence[int]) -> Places:
    """Seats that forfeited go below all others, the first of them last."""
    return places_by(
        [
            (1, -forfeits.index(seat)) if seat in forfeits else (0, place)
            for seat, place in enumerate(standings)
        ]
    )
