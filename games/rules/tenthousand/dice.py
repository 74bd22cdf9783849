"""Dice, as faces in the order thrown or kept."""

Dice = tuple[int, ...]


def say_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))
