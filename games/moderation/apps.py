from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from games.moderation.moderators import sync_moderators_group

        # `auth` is installed after our apps, so by its turn their permissions exist.
        post_migrate.connect(sync_moderators_group, sender=apps.get_app_config("auth"))
