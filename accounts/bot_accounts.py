"""Accounts that a member makes for their programs. They have a token, and no password."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import sanctions
from accounts.auth.credentials import announce_change
from accounts.auth.tokens import issue_token
from accounts.models import User
from accounts.names import validation
from config.http.rate_limits import RateLimit
from config.refusal import NotFound, Refusal
from config.site.current import current_site

MAX_BOTS = 5
NEW_BOTS = RateLimit("new bot accounts", 10, 3600, N_("Too many new bot accounts."))


@transaction.atomic
def create(owner: User, name: str) -> User:
    sanctions.require_may_write(owner)
    if not current_site().takes_sign_ups:
        raise Refusal("sign_ups_closed", _("This site is not taking new accounts."), 403)
    if User.objects.select_for_update(no_key=True).get(pk=owner.pk).bots.count() >= MAX_BOTS:
        detail = _("You have {most} bot accounts, which is the limit. Delete one first.")
        raise Refusal("too_many_bots", detail.format(most=MAX_BOTS), 429)
    try:
        validation.check_name(name, of_a_bot=True)
        validation.check_not_taken_away(name, None)
        NEW_BOTS.spend(owner.pk)
        return User.objects.create_user(name, is_bot=True, owner=owner)
    except ValidationError as error:
        raise Refusal("bad_name", error.messages[0]) from None
    except IntegrityError:
        raise Refusal("bad_name", _("Someone has just taken that name.")) from None


def find(owner: User, bot_id: int) -> User:
    bot = owner.bots.filter(pk=bot_id).first()
    if bot is None:
        raise NotFound("no_such_player", _("You have no such bot account."))
    return bot


@transaction.atomic
def replace_token(bot: User) -> str:
    """Issue a new token for the bot. Any program that uses the old one is shut out at once."""
    bot.tokens.all().delete()
    announce_change(bot.pk)
    return issue_token(bot)
