"""The way into `playouts`: the rules that it knows, its first moves, and one deal played out."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from games.rules.shithead.actions import Accept, AnyAction, Force, PickUp, Play, Swap
from games.rules.shithead.guess import Deal, Guess
from games.rules.shithead.legal import takes_face_up
from games.rules.shithead.options import Rules

MAX_STEPS = 1500  # as in `playouts.loop`, which cannot be imported without loading Numba

# A first move is the bits of the cards to play or to lay face up, or one of these.
# Below them, `FORCE - bit` picks up the pile with that face-up card.
ANY_MOVE, PASS, FORCE = 0, -1, -2

# What a player does on one step instead of the default action.
NO_WHIM, ONE_CARD, NEXT_RANK = range(3)
NO_WHIMS = (NO_WHIM,) * MAX_STEPS

# The options that the loop was written for, and their values; None stands for any.
_KNOWN: dict[str, set[str] | None] = {
    **dict.fromkeys(("hand_size", "packs", "swap", "force", "burn_on_lower")),
    "opening": {"flip", "lowest", "lowest_holder", "any", "lowest_face_up"},
    "powers": {
        "reset",
        "burn",
        "wild_reverse",
        "glass",
        "reverse",
        "lower",
        "skip",
        "miss",
        "reset_again",
        "dump",
    },
    "attack": {"none", "kings", "queens_and_kings"},
    "four_of_a_kind": {"at_once", "in_a_row"},
    "pickup": {"when_stuck", "any_time"},
    "after_pickup": {"previous", "next"},
    "joker": {"none", "reset", "burn", "glass", "dump"},
    "face_up_pickup": {"pile", "with_card"},
}


class PlayoutResult(NamedTuple):
    order: list[int]  # the seats that were still in, as they finished, and then by their cards left
    steps: int


def require_known_rules(rules: Rules) -> None:
    """Otherwise a new option would have the hard bot and the coach play another game unnoticed."""
    for name, value in msgspec.structs.asdict(rules).items():
        known, values = _KNOWN.get(name, set()), value.values() if isinstance(value, dict) else [value]
        if known is not None and not known.issuperset(values):
            raise NotImplementedError(f"The rollout does not know the option {name} = {value!r}.")


def first_move(guess: Guess, action: AnyAction) -> int:
    seat = guess.mover
    match action:
        case Play(cards):
            return guess.layout.pick(cards, guess.hands[seat] or guess.face_up[seat])
        case Swap(cards):
            return guess.layout.pick(cards, guess.hands[seat] | guess.face_up[seat])
        case PickUp(card) if card and takes_face_up(replace(guess.view, seat=seat)):
            return FORCE - guess.layout.pick((card,), guess.face_up[seat])
        case PickUp() | Accept():
            return PASS
        case Force():
            return FORCE
    return ANY_MOVE  # one blind slot is as good as another


def play_out(guess: Guess, deal: Deal, move: int, whims: Sequence[int], until: int | None) -> PlayoutResult:
    """Play `move` and go on until that seat's place is settled, or with None until anyone goes out."""
    from games.rules.shithead.playouts.position import PlayoutPosition

    everyones = np.array([(*whims, *NO_WHIMS)] * 2, np.uint8)
    [[places]], steps = PlayoutPosition(guess).play_deal(move, deal, everyones, until)
    return PlayoutResult([int(seat) for seat in np.argsort(places) if places[seat]], steps)


# The first release's names.
class Whims:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def draw(self) -> Sequence[int]:
        return self._rng.choices((NO_WHIM, ONE_CARD, NEXT_RANK), (6, 3, 1), k=MAX_STEPS)
