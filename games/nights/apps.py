from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NightsConfig(AppConfig):
    name = "games.nights"

    def ready(self) -> None:
        from games.matches.setup.rematches import rematch_offered
        from games.matches.setup.seating import taking_seat
        from games.nights import user_data
        from games.nights.clubs import membership

        user_logged_out.connect(user_data.let_a_guest_go)
        taking_seat.connect(membership.keep_out_the_removed)
        rematch_offered.connect(membership.count_rematch)
