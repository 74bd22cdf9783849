from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.urls import register_converter

from config.i18n.languages import CachingTranslator
from games.engine import language


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from games.matches.links import MatchIdConverter
        from games.matches.setup import waiting_room

        register_converter(MatchIdConverter, "match_id")  # nights and clubs have ids of that shape too
        language.use_translator(CachingTranslator())
        user_logged_out.connect(waiting_room.free_a_guests_seats)
