import logging

from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created

from config.settings import environment

logger = logging.getLogger(__name__)


class OperationsConfig(AppConfig):
    name = "games.operations"

    def ready(self) -> None:
        from games.operations.checkpoints import start_checkpointing

        if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
            connection_created.connect(start_checkpointing)
        for name, meant in environment.misspelt().items():
            logger.warning("%s is not a setting, and is ignored. Did you mean %s?", name, meant)
        # A key in another encoding still works. Refusing it or decoding it properly would sign everyone out.
        if settings.TAPROOM_SECRET_KEY_FILE and {"\0", "\ufffd"} & set(settings.SECRET_KEY):
            logger.warning(
                "%s is not UTF-8, so the key in use is not the one that an editor shows. Saving it as UTF-8 "
                "brings that key back, and signs out everyone who has signed in since.",
                settings.TAPROOM_SECRET_KEY_FILE,
            )
