from typing import Any

from django.apps import AppConfig


class MixesConfig(AppConfig):
    name = "games.mixes"

    def ready(self) -> None:
        from accounts.browsers import guest_signed_in

        guest_signed_in.connect(_hand_over)


def _hand_over(guest: Any, account: Any, **ignored: object) -> None:
    from games.mixes import saving

    saving.hand_over(guest, account)
