"""Working off the outbox. Each service has threads of its own, so one that hangs holds up nothing else."""

import logging
import threading
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import QuerySet

from accounts.models import User
from config import clock
from config.db.connections import DATABASE_ERRORS
from games.matches.models import NotificationCheck
from games.notifications import inbox
from games.notifications.delivery import mail, push
from games.notifications.delivery.failures import Refused, TryLater
from games.notifications.delivery.preferences import end_of_quiet, mail_address, origin_for, speaking_to
from games.notifications.models import Delivery, Notification, Preferences, Subscription

logger = logging.getLogger(__name__)

SENDERS_PER_SERVICE = 4
# If its sender dies, another takes a delivery up after this.
LEASE = timedelta(minutes=2)
# After each failure in turn. With the last of them spent, it is given up.
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 4 * 3600, 12 * 3600)


def start_senders() -> None:
    """It returns at once. A sender ends when its service has nothing more that is due."""
    for service in due().values_list("service", flat=True).distinct():
        name = f"sender for {service}"
        if sum(thread.name == name for thread in threading.enumerate()) < SENDERS_PER_SERVICE:
            threading.Thread(target=_send_on_own_connection, args=[service], name=name, daemon=True).start()


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=clock.now())


def send_due(service: str) -> None:
    while delivery := due().filter(service=service).order_by("due_at", "pk").first():
        row = Delivery.objects.filter(pk=delivery.pk)
        if row.filter(due_at=delivery.due_at).update(due_at=clock.now() + LEASE):
            if again_at := _attempt(delivery):
                row.update(due_at=again_at, attempts=delivery.attempts)
            else:
                row.delete()


def reschedule_for(user: User) -> None:
    """At all of theirs that waits, but for what a sender may be holding."""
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
    """When to try again, if at all. The log names the service and the cause, and never a person."""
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
    """Everything is asked again, since it may have waited for hours. Returns when to, if it must wait."""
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
    with speaking_to(preferences):
        if (item := inbox.item_of(row)) is None:
            return None
        if delivery.subscription_id:
            for subscription in Subscription.objects.filter(user=row.user_id, pk=delivery.subscription_id):
                push.send(subscription, item, origin_for(preferences))
        elif preferences.mail and (address := mail_address(row.user)):
            mail.send(preferences, address, item)
    return None
