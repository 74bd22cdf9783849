"""The names of clubs and nights, and of the people in their standings."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts import sanctions
from accounts.models import User
from accounts.names import labels
from accounts.names.titles import clean_title
from config.refusal import Refusal
from games.matches.log.players import IDENTITY_FIELDS, identity_of, unique_names
from games.nights.models.clubs import MAX_NAME, Named


class Participant(Struct, frozen=True):
    username: str
    name: str


def clean_name(text: str) -> str:
    """Return the name normalised to one line, or raise Refusal."""
    name = clean_title(text, MAX_NAME)
    if not any(map(str.isalnum, name)):
        raise Refusal("invalid", _("A name needs a letter or a digit."))
    return name


def rename(named: Named, text: str, author: User) -> None:
    """Set the name for an owner or organiser, unless a moderator has locked it. The caller saves it."""
    name = clean_name(text)
    if named.name_locked and name != named.name:
        raise Refusal("renamed", _("A moderator has chosen this name, so it cannot be changed."), 403)
    if name != named.name:
        sanctions.require_may_write(author)
    named.set_name(name)


def people_by_id(user_ids: Iterable[int]) -> dict[int, Participant]:
    """Return these users' names in English. If two share a name, the later one gets a number."""
    order = list(dict.fromkeys(user_ids))
    users = User.objects.only(*IDENTITY_FIELDS).in_bulk(order)
    names = unique_names({index: identity_of(users[user_id]) for index, user_id in enumerate(order)})
    return {
        user_id: Participant(users[user_id].username, names[index]) for index, user_id in enumerate(order)
    }


def as_shown(people: dict[int, Participant]) -> dict[int, Participant]:
    """Translate the names that the site gave, such as a guest's, into the reader's language."""
    return {
        user_id: Participant(each.username, labels.shown_name(each.name)) for user_id, each in people.items()
    }
