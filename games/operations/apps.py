import logging

from django.apps import AppConfig

from config.settings import environment

logger = logging.getLogger(__name__)


class OperationsConfig(AppConfig):
    name = "games.operations"

    def ready(self) -> None:
        for name, meant in environment.misspelt().items():
            logger.warning("%s is not a setting, and is ignored. Did you mean %s?", name, meant)
