"""The `Dice` type, which lists faces in the order in which they were thrown or kept."""

Dice = tuple[int, ...]


def say_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))
