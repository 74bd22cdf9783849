from typing import Any

from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "games.practice"

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in

        guest_signed_in.connect(_hand_over_attempts)


def _hand_over_attempts(guest: Any, account: Any, **ignored: object) -> None:
    from games.practice import solving

    solving.hand_over(guest, account)
