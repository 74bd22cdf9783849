"""The way into `playouts`: the rules that it knows, its first moves, and one deal played out."""

import msgspec
from msgspec.structs import replace

from games.rules.shithead.actions import Accept, AnyAction, Force, PickUp, Play, Swap
from games.rules.shithead.guess import Guess
from games.rules.shithead.legal import takes_face_up
from games.rules.shithead.options import Rules

# A first move is the bits of the cards to play or to lay face up, or one of these.
# Below them, `FORCE - bit` picks up the pile with that face-up card.
ANY_MOVE, PASS, FORCE = 0, -1, -2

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
