from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NightsConfig(AppConfig):
    name = "games.nights"

    def ready(self) -> None:
        from games.matches.setup.rematches import rematch_offered
        from games.nights.clubs import membership
        from games.nights.night import attendance

        user_logged_out.connect(attendance.leave_a_guests_nights)
        rematch_offered.connect(membership.count_rematch)
