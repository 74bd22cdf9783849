from datetime import UTC
from typing import Any

from django.db import migrations, models
from django.db.models.functions import TruncDate


def keep_streaks(apps: Any, schema_editor: Any) -> None:
    """Mark the answers that counted for a streak while every player's days were those of UTC."""
    attempts = apps.get_model("practice", "Attempt").objects.using(schema_editor.connection.alias)
    attempts.filter(puzzle__day=TruncDate("at", tzinfo=UTC)).update(in_time=True)


class Migration(migrations.Migration):
    dependencies = [
        ("practice", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="in_time",
            field=models.BooleanField(
                default=False, help_text="The puzzle's day was not over, where the player was."
            ),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="day",
            field=models.DateField(
                help_text="If it was made to be that date's puzzle, in every time zone.", null=True
            ),
        ),
        migrations.RunPython(keep_streaks, migrations.RunPython.noop),
    ]
