from typing import Any

from django.apps import AppConfig


class SavedRulesConfig(AppConfig):
    name = "games.saved_rules"
    label = "mixes"  # migrations and backups store it

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in

        guest_signed_in.connect(_hand_over)


def _hand_over(guest: Any, account: Any, **ignored: object) -> None:
    from games.saved_rules import saving

    saving.hand_over(guest, account)
