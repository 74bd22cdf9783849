"""The `Dice` type, which lists faces in the order in which they were thrown or kept."""

from games.engine.language import gettext as _

Dice = tuple[int, ...]


def say_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))


def say_dice_count(count: int) -> str:
    """Return the count in words. The German is inflected to follow "mit"."""
    words = (_("one die"), _("two dice"), _("three dice"), _("four dice"), _("five dice"), _("six dice"))
    return words[count - 1]
