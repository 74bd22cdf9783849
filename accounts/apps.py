from typing import Any

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in

        guest_signed_in.connect(_hand_over_follows)


def _hand_over_follows(guest: Any, account: Any, **ignored: object) -> None:
    from accounts.social import following

    following.hand_over(guest, account)
