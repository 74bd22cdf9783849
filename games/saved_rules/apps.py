from django.apps import AppConfig


class SavedRulesConfig(AppConfig):
    name = "games.saved_rules"
    label = "mixes"  # migrations and backups store it

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in
        from games.saved_rules.saving import hand_over

        guest_signed_in.connect(hand_over)
