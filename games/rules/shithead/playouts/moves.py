"""Encodes an action as the number with which a playout starts."""

from msgspec.structs import replace

from games.rules.shithead.actions import Accept, AnyAction, Force, PickUp, Play, Swap
from games.rules.shithead.guess import Guess
from games.rules.shithead.legal import takes_face_up

# A first move is the bits of the cards to play or to lay face up, or else one of these constants. A lower
# number, `FORCE - bit`, picks up the pile together with that face-up card.
ANY_MOVE, PASS, FORCE = 0, -1, -2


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
