from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "games.practice"

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in
        from games.practice.solving import hand_over

        guest_signed_in.connect(hand_over)
