"""Queueing the pushes and mails for new notifications. `sending` sends them later."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings

from accounts.social import presence
from config import clock
from games.notifications.delivery.services import service_of
from games.notifications.models import Delivery, Notification, Preferences, Subscription

MAIL = "mail"

# If the user has a page open, a message waits this long, in case they read the notification there.
PUSH_WAITS = timedelta(seconds=5)
MAIL_WAITS = timedelta(minutes=10)
# No mail is sent about something that expires sooner than this, because nobody would read it in time.
MIN_TIME_TO_READ_MAIL = timedelta(minutes=10)


def enqueue(notifications: Sequence[Notification]) -> None:
    """Store a `Delivery` for each push and mail. Call this in the transaction that stores notifications."""
    asked = Preferences.objects.in_bulk({row.user_id for row in notifications})
    if not asked:
        return
    browsers = defaultdict(list)
    for subscription in Subscription.objects.filter(user__in=asked):
        browsers[subscription.user_id].append(subscription)
    now, here, deliveries = clock.now(), presence.here_among(asked), []
    for row in (row for row in notifications if row.user_id in asked):
        push_at, mail_at = (now + PUSH_WAITS, now + MAIL_WAITS) if row.user_id in here else (now, now)
        deliveries += [
            Delivery(notification=row, subscription=subscription, service=service, due_at=push_at)
            for subscription in browsers[row.user_id]
            if (service := service_of(subscription.endpoint))
        ]
        in_time = row.until is None or row.until - mail_at >= MIN_TIME_TO_READ_MAIL
        if settings.TAPROOM_SENDS_MAIL and asked[row.user_id].mail and in_time:
            deliveries.append(Delivery(notification=row, service=MAIL, due_at=mail_at))
    Delivery.objects.bulk_create(deliveries)
