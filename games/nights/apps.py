from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NightsConfig(AppConfig):
    name = "games.nights"

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in
        from games.matches.setup.rematches import rematch_offered

        guest_signed_in.connect(_hand_over)
        user_logged_out.connect(_leave_a_guests_nights)
        rematch_offered.connect(_count_rematch)


def _hand_over(guest: Any, account: Any, **ignored: object) -> None:
    from games.nights import user_data

    user_data.hand_over(guest, account)


def _leave_a_guests_nights(user: Any, **ignored: object) -> None:
    """Take a guest who signs out off their nights, since they cannot come back."""
    from games.nights.night import attendance

    if user and user.is_guest:
        attendance.leave_every_night(user)


def _count_rematch(match_id: str, rematch_id: str, host: Any, **ignored: object) -> None:
    from games.nights.clubs import membership

    membership.count_rematch(match_id, rematch_id, host)
