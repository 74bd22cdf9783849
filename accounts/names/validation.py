"""Which names people may choose. Nobody may pose as staff or as a bot, and no guest as a member."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.auth.credentials import announce_change
from accounts.models import Sanction, User
from accounts.models.sanction import Kind
from accounts.models.user import MAX_NICKNAME, NAME_SHAPE
from accounts.names import labels
from accounts.names.confusables import skeleton
from accounts.names.labels import FORMER_PLAYER
from config.refusal import NotFound

# These are refused only as whole words of a name, so "Talbot" and "badminton" are allowed.
_WORDS = frozenset(
    map(
        skeleton,
        ["admin", "admins", "mod", "mods", "staff", "system", "official", "bot", "guest", "demo", "deleted"],
    )
)
_WHOLE_NAMES = frozenset(map(skeleton, ["you", "me", "root", "support", "Open seat"]))
_ANYWHERE = tuple(
    map(skeleton, ["administrator", "moderator", "taproom", "easybot", "mediumbot", "hardbot", FORMER_PLAYER])
)
_ADMIN, _BOT = skeleton("admin"), skeleton("bot")

_SEPARATORS = re.compile(r"[\W_]+")
_CAPITALISED_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_DIGITS = "0123456789"

# Persian, the Indic scripts and emoji need these between their letters.
JOINERS = "\u200c\u200d"
_NO_JOINERS = str.maketrans("", "", JOINERS)


def find_user(username: str, *, quoted: bool = False) -> User:
    """Return the user with this name in any letter case, or raise Refusal.

    With `quoted`, the refusal repeats the name. Use that when a request holds several names.
    """
    user = User.objects.named(username).filter(deleted_at=None).first()
    if user is None:
        detail = (
            _("There is no player called “{name}”.") if quoted else _("There is no player with that name.")
        )
        raise NotFound("no_such_player", detail.format(name=username.strip()))
    return user


def check_name(name: str, owner: User | None = None, *, of_a_bot: bool = False) -> None:
    """Raise ValidationError unless a person may take this name for the owner's account, or for a new one."""
    NAME_SHAPE(name)
    others = User.objects.all() if owner is None else User.objects.exclude(pk=owner.pk)
    if (User.objects.named(name) & others).exists() or sanctions.current_name(name) != name:
        raise ValidationError(_("That name is taken."))
    looks = {skeleton(name), skeleton(name.rstrip(_DIGITS))}
    if (
        _reserved(name, of_a_bot)
        or others.filter(Q(is_staff=True) | Q(is_bot=True), skeleton__in=looks).exists()
    ):
        raise _impersonation_error()


def check_not_taken_away(name: str, guest: User | None) -> None:
    """Raise ValidationError for a name that a moderator has taken from anyone, or one like the guest's."""
    renames = Sanction.objects.filter(kind=Kind.RENAME, lifted_at=None)
    wanted, unnumbered = skeleton(name), skeleton(name.rstrip(_DIGITS))
    for user_id, former_name in renames.values_list("user", "former_name"):
        taken, theirs = skeleton(former_name), guest is not None and guest.pk == user_id
        if taken == wanted or (theirs and taken == unnumbered):
            raise ValidationError(_("A moderator has taken that name out of use. Choose another."))


def without_joiners(name: str) -> str:
    return name.translate(_NO_JOINERS)


def clean_nickname(text: str) -> str:
    """Return the nickname as it will be shown, or raise ValidationError."""
    nickname = " ".join(unicodedata.normalize("NFC", text).split()).strip(f" {JOINERS}")
    visible = without_joiners(nickname)
    if len(nickname) > MAX_NICKNAME:
        raise ValidationError(_("A nickname has at most {most} characters.").format(most=MAX_NICKNAME))
    if not visible.isprintable() or any("FILLER" in unicodedata.name(each, "") for each in nickname):
        raise ValidationError(_("A nickname may not hold invisible characters."))
    if not any(map(str.isalnum, nickname)):
        raise ValidationError(_("A nickname needs a letter or a digit."))
    if _reserved(visible):
        raise _impersonation_error()
    if User.objects.filter(is_guest=False, skeleton=skeleton(nickname)).exists():
        raise ValidationError(_("A member has that name, or one just like it. Try adding an initial."))
    return nickname


def placeholder_name(prefix: str) -> str:
    """Return a random name, such as `guest-4f09c2a17b`."""
    return f"{prefix}-{secrets.token_hex(5)}"


def rename(user: User, name: str) -> None:
    """Set an account's name or a guest's nickname, unchecked, and show it at open tables."""
    field = "nickname" if user.is_guest else "username"
    setattr(user, field, name)
    user.save(update_fields=[field])
    announce_change(user.pk)


def _reserved(name: str, of_a_bot: bool = False) -> bool:
    whole = skeleton(name.rstrip(_DIGITS))
    parts = [name, *_SEPARATORS.split(name), *_CAPITALISED_WORDS.findall(name)]
    words = {skeleton(word) for part in parts for word in (part, part.strip(_DIGITS))}
    if of_a_bot and whole != _BOT:
        words.discard(_BOT)
    return (
        whole in _WHOLE_NAMES
        or whole in map(skeleton, labels.in_any_language())
        or not words.isdisjoint([*_WORDS, *map(skeleton, labels.words_for_guest())])
        or name.lower().startswith("player-")  # what a moderator renames people to
        or whole.startswith(_ADMIN)
        or whole.endswith(_ADMIN)
        or any(phrase in skeleton(name) for phrase in _ANYWHERE)
    )


def _impersonation_error() -> ValidationError:
    return ValidationError(
        _("That could be mistaken for staff, a bot or a label of the site's own. Try another.")
    )
