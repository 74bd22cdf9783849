from typing import Any

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in

        guest_signed_in.connect(_merge_follows)


def _merge_follows(guest: Any, account: Any, **ignored: object) -> None:
    from accounts.social import following

    following.merge_guest(guest, account)
