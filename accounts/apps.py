from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.guests.browsers import guest_signed_in
        from accounts.social import following

        guest_signed_in.connect(following.hand_over)
