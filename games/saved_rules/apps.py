from django.apps import AppConfig


class SavedRulesConfig(AppConfig):
    name = "games.saved_rules"
    label = "mixes"  # migrations and backups store it
