"""Throws again the dice that a viewer has not seen. The conformance suite uses this to find leaks."""

from random import Random

from msgspec.structs import replace

from games.rules.mia.model import State


def redeal(state: State, viewer: int | None, rng: Random) -> State:
    cup = state.cup
    if cup is None or (cup.looked and cup.roller == viewer):
        return state
    return replace(state, cup=replace(cup, dice=(rng.randint(1, 6), rng.randint(1, 6))))
