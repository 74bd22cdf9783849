"""What else the dice might be, for all that a viewer knows."""

from random import Random

from msgspec.structs import replace

from games.rules.mia.model import State


def redeal(state: State, viewer: int | None, rng: Random) -> State:
    cup = state.cup
    if cup is None or (cup.looked and cup.roller == viewer):
        return state
    return replace(state, cup=replace(cup, dice=(rng.randint(1, 6), rng.randint(1, 6))))
