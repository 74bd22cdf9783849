from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class CallsConfig(AppConfig):
    name = "games.calls"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        from accounts.browsers import guest_signed_in
        from accounts.calls import conduct_changed
        from games.nights.announcing import night_news

        conduct_changed.connect(_tell_of_conduct)
        night_news.connect(_tell_of_night)
        guest_signed_in.connect(_hand_over_pushes)
        user_logged_out.connect(_stop_pushes_here)
        password_changed.connect(_stop_pushes_elsewhere)
        password_reset.connect(_stop_pushes_elsewhere)


def _tell_of_conduct(user: Any, **ignored: object) -> None:
    from games.calls.inbox.checks import check_conduct

    check_conduct(user)


def _tell_of_night(kind: Any, night: Any, user_ids: Any, **ignored: object) -> None:
    from games.calls.inbox.checks import tell_of_night

    tell_of_night(kind, night, user_ids)


def _hand_over_pushes(guest: Any, account: Any, **ignored: object) -> None:
    from games.calls.away import subscriptions

    subscriptions.hand_over(guest, account)


def _stop_pushes_here(request: Any, user: Any, **ignored: object) -> None:
    from games.calls.away import subscriptions

    if user:
        subscriptions.of_browser(request, user).delete()


def _stop_pushes_elsewhere(request: Any, user: Any, **ignored: object) -> None:
    """A new password signs every other browser out."""
    from games.calls.away import subscriptions

    user.subscriptions.exclude(pk__in=subscriptions.of_browser(request, user)).delete()
