"""The link between an account and a person's identity at the provider."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from config.db.connections import hold_lock
from config.refusal import Refusal


def _links() -> QuerySet[SocialAccount]:
    """Return the links to the current provider. Links to another are kept, but sign nobody in."""
    links: QuerySet[SocialAccount] = SocialAccount.objects.filter(provider=settings.TAPROOM_OIDC_URL)
    return links


def is_linked(user: User) -> bool:
    return bool(settings.TAPROOM_OIDC_URL) and _links().filter(user=user).exists()


@transaction.atomic
def link(user: User, subject: str) -> None:
    """Link the account to an identity. Each can have only one link. Linking twice is harmless."""
    hold_lock("provider links")
    provider = settings.TAPROOM_OIDC_NAME
    if _links().filter(uid=subject).exclude(user=user).exists():
        detail = _("That {provider} account is already linked to another account here.")
        raise Refusal("linked", detail.format(provider=provider), 409)
    if _links().filter(user=user).exclude(uid=subject).exists():
        detail = _("Your account is already linked to another {provider} account.")
        raise Refusal("linked", detail.format(provider=provider), 409)
    _links().get_or_create(user=user, uid=subject, provider=settings.TAPROOM_OIDC_URL)


def unlink(user: User) -> None:
    if not (settings.TAPROOM_PASSWORDS and user.has_usable_password()):
        raise Refusal("no_password", _("Without this link, you would have no way to sign in."), 409)
    if sanctions.is_banned(user.pk):  # the identity would be free to sign up again
        raise Refusal("banned", _("You cannot remove the link while you are banned."), 403)
    _links().filter(user=user).delete()
