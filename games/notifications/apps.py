from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "games.notifications"
    label = "calls"  # migrations and backups store it

    def ready(self) -> None:
        # Importing these connects their signal receivers.
        from games.notifications import store  # noqa: F401
        from games.notifications.delivery import subscriptions  # noqa: F401
