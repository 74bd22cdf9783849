"""Sending a notification by mail, and handling the mail's link to unsubscribe."""

import smtplib
from urllib.parse import urlsplit

from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator

from config.http.rate_limits import RateLimit
from config.i18n import times
from config.refusal import Refusal
from config.site.current import current_site
from games.notifications.delivery.failures import Refused, TryLater
from games.notifications.delivery.preferences import origin_for
from games.notifications.inbox import InboxItem
from games.notifications.models import Preferences

MAILS = RateLimit("mails to one person", 20, 3600)
MAX_SUBJECT = 120


def send(preferences: Preferences, address: str, item: InboxItem) -> None:
    """Send the item to this address. Raises TryLater or Refused if that fails."""
    try:
        MAILS.spend(preferences.user_id)
        _message(preferences, address, item).send()
    except Refusal as refusal:
        raise TryLater("too many to one person", refusal.retry_after or 0) from None
    except smtplib.SMTPRecipientsRefused as error:
        [(code, _words)] = error.recipients.values()
        raise (Refused if code >= 500 else TryLater)(f"status {code}") from None
    except smtplib.SMTPDataError as error:
        raise (Refused if error.smtp_code >= 500 else TryLater)(f"status {error.smtp_code}") from None
    except OSError as error:
        raise TryLater(type(error).__name__) from None


def unsubscribe(token: str) -> bool:
    """Turn off mail for the token's user, and return whether the token is valid. Repeating it is harmless."""
    try:
        user_id = _signer().unsign(token)
    except signing.BadSignature:
        return False
    Preferences.objects.filter(user=int(user_id)).update(mail=False)
    return True


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")


def _message(preferences: Preferences, address: str, item: InboxItem) -> EmailMessage:
    origin, site = origin_for(preferences), current_site().name
    token = _signer().sign(str(preferences.user_id))
    stop = origin + reverse("unsubscribe", args=[token])
    until = times.in_words(item.until, named_zone=True) if item.until and item.match else None
    context = {"item": item, "until": until, "origin": origin, "stop": stop, "site_name": site}
    return EmailMessage(
        Truncator(" ".join(f"{site}: {item.text}".split())).chars(MAX_SUBJECT),
        render_to_string("notifications/notification.txt", context).strip(),
        to=[address],
        headers={
            # The id is the same on each attempt, so that a mailbox can drop a duplicate.
            "Message-ID": f"<{item.id}.{item.created_at:%Y%m%d%H%M%S%f}@{urlsplit(origin).hostname}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
