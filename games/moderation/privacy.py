"""The privacy page that a site has until its host writes their own. Its figures come from the code."""

from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts import idempotency
from accounts.guests import users
from accounts.models import Dismissal
from accounts.signals import NOTIFICATIONS_KEPT_FOR
from accounts.social import presence
from config.site.models import Page
from games.analysis import reports
from games.lobby import no_shows

PRIVACY, PRIVACY_TITLE = "privacy", N_("Privacy")


def built_in_privacy_page() -> Page:
    session_days = timedelta(seconds=settings.SESSION_COOKIE_AGE).days
    facts = {
        "sends_mail": settings.TAPROOM_SENDS_MAIL,
        "provider": settings.TAPROOM_OIDC_URL and settings.TAPROOM_OIDC_NAME,
        "chat_days": settings.TAPROOM_CHAT_DAYS,
        "session_days": session_days,
        "unused_guest_days": users.UNUSED_FOR.days,
        "lapsed_guest_days": session_days,
        "submission_days": idempotency.REMEMBERED_FOR.days,
        "answer_minutes": idempotency.ANSWER_KEPT_FOR.seconds // 60,
        "analysis_days": reports.KEPT_FOR.days,
        "dismissal_days": Dismissal.KEPT_FOR.days,
        "notification_days": NOTIFICATIONS_KEPT_FOR.days,
        "presence_seconds": presence.LASTS_SECONDS,
        "lapse_days": no_shows.REMEMBERED_FOR.days,
    }
    return Page(title=_(PRIVACY_TITLE), slug=PRIVACY, body=render_to_string("moderation/privacy.md", facts))
