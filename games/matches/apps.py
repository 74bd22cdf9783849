from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.urls import register_converter

from config.i18n.languages import CachingTranslator
from games.engine import language


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in
        from games.matches.links import MatchIdConverter

        register_converter(MatchIdConverter, "match_id")  # nights and clubs have ids of that shape too
        language.use_translator(CachingTranslator())
        user_logged_out.connect(_free_a_guests_seats)
        guest_signed_in.connect(_hand_over_seats)


def _free_a_guests_seats(user: Any, **ignored: object) -> None:
    """Free a guest's seats at open tables when they sign out, because a guest cannot sign in again."""
    from games.matches.setup import waiting_room

    if user and user.is_guest:
        waiting_room.leave_every_waiting_room(user)


def _hand_over_seats(guest: Any, account: Any, **ignored: object) -> None:
    from games.matches.setup import waiting_room

    waiting_room.hand_over_seats(guest, account)
