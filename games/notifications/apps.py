from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NotificationsConfig(AppConfig):
    name = "games.notifications"
    label = "calls"  # migrations and backups store it

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        from accounts.guests.browsers import guest_signed_in
        from accounts.signals import alerts_changed
        from games.nights.signals import night_news

        alerts_changed.connect(_update_user)
        night_news.connect(_announce_night)
        guest_signed_in.connect(_hand_over_pushes)
        user_logged_out.connect(_stop_pushes_here)
        password_changed.connect(_stop_pushes_elsewhere)
        password_reset.connect(_stop_pushes_elsewhere)


def _update_user(user: Any, **ignored: object) -> None:
    from games.notifications import store

    store.update_user(user)


def _announce_night(kind: Any, night: Any, user_ids: Any, **ignored: object) -> None:
    from games.notifications import store

    store.announce_night(kind, night, user_ids)


def _hand_over_pushes(guest: Any, account: Any, **ignored: object) -> None:
    from games.notifications.delivery import subscriptions

    subscriptions.hand_over(guest, account)


def _stop_pushes_here(request: Any, user: Any, **ignored: object) -> None:
    from games.notifications.delivery import subscriptions

    if user:
        subscriptions.of_browser(request, user).delete()


def _stop_pushes_elsewhere(request: Any, user: Any, **ignored: object) -> None:
    """Stop pushes to the user's other browsers, because a new password signs those out."""
    from games.notifications.delivery import subscriptions

    user.subscriptions.exclude(pk__in=subscriptions.of_browser(request, user)).delete()
