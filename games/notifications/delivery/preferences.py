"""What someone has asked for, and when they are not to be disturbed."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta

from allauth.account.models import EmailAddress
from django.conf import settings

from accounts.models import User
from config.http.addresses import site_origin
from config.i18n import languages, times
from games.notifications.models import Preferences


def preferences_of(user: User) -> Preferences:
    """Not stored, if they have never chosen."""
    return Preferences.objects.filter(user=user).first() or Preferences(user=user)


def save_preferences(preferences: Preferences) -> None:
    """Also store the language and the address that a worker will need to write a message."""
    preferences.language, preferences.origin = languages.current_language(), site_origin()
    preferences.save()


def origin_for(preferences: Preferences) -> str:
    return site_origin() or preferences.origin


def speaking_to(preferences: Preferences) -> AbstractContextManager[object]:
    offered = dict(settings.LANGUAGES)
    choices = (preferences.user.language, preferences.language)
    return languages.speaking(next((each for each in choices if each in offered), languages.ENGLISH))


def mail_address(user: User) -> str | None:
    """Only a confirmed one, or anybody could have the site write to a stranger."""
    confirmed = EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True)
    return user.email if settings.TAPROOM_SENDS_MAIL and user.email and confirmed.exists() else None


def end_of_quiet(preferences: Preferences, now: datetime) -> datetime | None:
    """None outside their quiet hours."""
    local = now.astimezone(times.zone_named(preferences.zone))
    start, end, clock = preferences.quiet_from, preferences.quiet_until, local.time()
    within = start <= clock < end if start <= end else not end <= clock < start
    if not (preferences.quiet and within):
        return None
    day = local.date() + timedelta(days=clock >= end)
    # An hour that the clocks repeat has two such moments.
    moments = (datetime.combine(day, end.replace(fold=fold), local.tzinfo).astimezone(UTC) for fold in (0, 1))
    return next((moment for moment in moments if moment > now), None)
