"""Taking a player's name away, and giving it back."""

from contextlib import suppress

from django.core.exceptions import ValidationError

from accounts.models import Sanction, User
from accounts.models.sanction import Kind
from accounts.models.user import NAME_SHAPE
from accounts.names import validation
from config.refusal import Refusal


def give_new_name(user: User, name: str) -> None:
    """Rename the player. If `name` is empty, make up a neutral one."""
    try:
        if name and user.is_guest:
            name = validation.clean_nickname(name)
        elif name:
            validation.check_name(name, user, of_a_bot=user.is_bot)
    except ValidationError as error:
        raise Refusal("invalid", f"The new name will not do. {error.messages[0]}") from None
    validation.rename(user, name or validation.placeholder_name("player"))


def undo(lifted: Sanction) -> None:
    """Restore the right name after a rename is lifted.

    Renames may be lifted in any order. The player gets the name from the latest one that still stands, or
    their own name if none does.
    """
    user = lifted.user
    if lifted.of_nickname != user.is_guest:
        return  # they have since signed up, under a name that this rename never touched
    renames = list(user.sanctions.filter(kind=Kind.RENAME, of_nickname=user.is_guest).order_by("pk"))
    standing = [index for index, rename in enumerate(renames) if rename.lifted_at is None]
    # Each rename's former name is the one that the rename before it gave.
    undone = renames[standing[-1] + 1 :] if standing else _overlapping(renames)
    if undone and not User.objects.named(undone[0].former_name).exists():
        with suppress(ValidationError):
            if not user.is_guest:
                NAME_SHAPE(undone[0].former_name)
            validation.rename(user, undone[0].former_name)


def _overlapping(renames: list[Sanction]) -> list[Sanction]:
    """Return the renames given since the player last had their own name. All must have been lifted."""
    first = max(
        index
        for index, rename in enumerate(renames)
        if all(earlier.lifted_at and earlier.lifted_at <= rename.created_at for earlier in renames[:index])
    )
    return renames[first:]
