"""Reading and saving a user's notification preferences, including their quiet hours."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta

from django.conf import settings

from accounts.auth.recovery import has_confirmed_email
from accounts.models import User
from config.http.addresses import site_origin
from config.i18n import languages, times
from games.notifications.models import Preferences


def preferences_of(user: User) -> Preferences:
    """Return the user's preferences, or unsaved defaults if they have never chosen any."""
    return Preferences.objects.filter(user=user).first() or Preferences(user=user)


def save_preferences(preferences: Preferences) -> None:
    """Save the preferences, with the language and the site's address, which a worker needs for a message."""
    preferences.language, preferences.origin = languages.current_language(), site_origin()
    preferences.save()


def origin_for(preferences: Preferences) -> str:
    return site_origin() or preferences.origin


def speaking_to(preferences: Preferences) -> AbstractContextManager[object]:
    """Return a context manager that activates the language of this user's messages."""
    offered = dict(settings.LANGUAGES)
    choices = (preferences.user.language, preferences.language)
    return languages.speaking(next((each for each in choices if each in offered), languages.ENGLISH))


def mail_address(user: User) -> str | None:
    """Return the user's confirmed address, or None. An unconfirmed one could be a stranger's."""
    return user.email if settings.TAPROOM_SENDS_MAIL and user.email and has_confirmed_email(user) else None


def end_of_quiet(preferences: Preferences, now: datetime) -> datetime | None:
    """Return when the user's quiet hours end, or None if `now` is outside them."""
    local = now.astimezone(times.zone_named(preferences.zone))
    start, end, clock = preferences.quiet_from, preferences.quiet_until, local.time()
    within = start <= clock < end if start <= end else not end <= clock < start
    if not (preferences.quiet and within):
        return None
    day = local.date() + timedelta(days=clock >= end)
    # When summer time ends, one local hour occurs twice, so both readings are tried.
    moments = (datetime.combine(day, end.replace(fold=fold), local.tzinfo).astimezone(UTC) for fold in (0, 1))
    return next((moment for moment in moments if moment > now), None)
