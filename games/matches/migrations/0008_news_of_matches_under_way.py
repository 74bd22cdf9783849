from typing import Any

from django.db import migrations


def ask_for_checks(apps: Any, schema_editor: Any) -> None:
    """So that whoever is to move in a slow match hears of it."""
    slow = apps.get_model("matches", "Match").objects.filter(status="playing", clock__gte=3600)
    check = apps.get_model("matches", "NewsCheck")
    check.objects.bulk_create(check(match_id=match_id) for match_id in slow.values_list("pk", flat=True))


class Migration(migrations.Migration):
    dependencies = [("matches", "0007_challenges_and_pauses")]

    operations = [migrations.RunPython(ask_for_checks, migrations.RunPython.noop)]
