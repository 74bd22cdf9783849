from typing import Any

from django.db import migrations


def note_origins(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects
    matches.filter(ranked=True).update(origin="queue", seats_reserved=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_origins_and_receipts")]

    operations = [migrations.RunPython(note_origins, migrations.RunPython.noop)]
