"""Sending the queued pushes and mails. Each service has its own threads, so a slow one delays no other."""

import logging
import threading
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import QuerySet

from accounts.models import User
from config import clock
from config.db.connections import DATABASE_ERRORS
from config.i18n import times
from games.matches.models import NotificationCheck
from games.notifications import inbox
from games.notifications.delivery import mail, push
from games.notifications.delivery.failures import Refused, TryLater
from games.notifications.delivery.preferences import end_of_quiet, mail_address, origin_for, speaking_to
from games.notifications.models import Delivery, Notification, Preferences, Subscription

logger = logging.getLogger(__name__)

SENDERS_PER_SERVICE = 4
# A claim on a delivery lasts this long. If the sender dies, another then takes the delivery.
LEASE = timedelta(minutes=2)
# These are the waits after each failure in turn. A delivery that fails once more is dropped.
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 4 * 3600, 12 * 3600)


def start_senders() -> None:
    """Start a thread for each service that has deliveries due. A thread ends when none is left."""
    for service in due().values_list("service", flat=True).distinct():
        name = f"sender for {service}"
        if sum(thread.name == name for thread in threading.enumerate()) < SENDERS_PER_SERVICE:
            threading.Thread(target=_send_on_own_connection, args=[service], name=name, daemon=True).start()


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=clock.now())


def send_due(service: str) -> None:
    """Claim and send this service's due deliveries, one at a time."""
    while delivery := due().filter(service=service).order_by("due_at", "pk").first():
        row = Delivery.objects.filter(pk=delivery.pk)
        if row.filter(due_at=delivery.due_at).update(due_at=clock.now() + LEASE):
            if again_at := _attempt(delivery):
                row.update(due_at=again_at, attempts=delivery.attempts)
            else:
                row.delete()


def reschedule_for(user: User) -> None:
    """Make the user's waiting deliveries due now, except those that a sender may have claimed."""
    now = clock.now()
    Delivery.objects.filter(notification__user=user, due_at__gt=now + LEASE).update(due_at=now)


def _send_on_own_connection(service: str) -> None:
    try:
        send_due(service)
    except DATABASE_ERRORS as error:
        logger.error("The database failed the sender for %s: %s", service, error)
    finally:
        connection.close()


def _attempt(delivery: Delivery) -> datetime | None:
    """Try a delivery. Return when to try it again, or None if it is finished with.

    Log messages name the service and the cause, and never a person.
    """
    try:
        return _deliver(delivery)
    except DATABASE_ERRORS:
        raise
    except TryLater as failure:
        delivery.attempts += 1
        if delivery.attempts <= len(RETRY_SECONDS):
            logger.warning(
                "%s did not take a notification (%s). It will be tried again.", delivery.service, failure
            )
            return clock.now() + timedelta(seconds=max(failure.seconds, RETRY_SECONDS[delivery.attempts - 1]))
        logger.error("%s did not take a notification (%s). It is given up.", delivery.service, failure)
    except Refused as failure:
        logger.error("%s refused a notification (%s).", delivery.service, failure)
    except Exception:
        logger.exception("A notification for %s could not be sent", delivery.service)
    return None


def _deliver(delivery: Delivery) -> datetime | None:
    """Send a delivery if it still applies. Return a later time if it must wait, and otherwise None.

    A delivery may have been queued for hours, so the notification and the preferences are read again.
    """
    now = clock.now()
    row = inbox.with_related(Notification.objects.filter(pk=delivery.notification_id, read_at=None)).first()
    preferences = row and Preferences.objects.filter(user=row.user_id, user__is_active=True).first()
    if not row or not preferences:
        return None
    if NotificationCheck.objects.due().filter(match=row.match_id).exists():
        return now + timedelta(seconds=1)
    if row.until and row.until <= now:
        return None
    if later := end_of_quiet(preferences, now):
        return later
    with speaking_to(preferences), times.reading_in(preferences.zone):
        if (item := inbox.item_of(row)) is None:
            return None
        if delivery.subscription_id:
            for subscription in Subscription.objects.filter(user=row.user_id, pk=delivery.subscription_id):
                push.send(subscription, item, origin_for(preferences))
        elif preferences.mail and (address := mail_address(row.user)):
            mail.send(preferences, address, item)
    return None
