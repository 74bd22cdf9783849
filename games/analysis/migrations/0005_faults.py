from typing import Any

from django.db import migrations, models


def drop_outdated_findings(apps: Any, schema_editor: Any) -> None:
    """Delete every analysis, and the accuracies of each match with a move by the clock. Both can be redone."""
    alias = schema_editor.connection.alias
    apps.get_model("analysis", "Analysis").objects.using(alias).all().delete()
    timeouts = apps.get_model("matches", "Step").objects.filter(
        match=models.OuterRef("match"), source="timeout"
    )
    accuracies = apps.get_model("analysis", "Accuracy").objects.using(alias)
    accuracies.filter(models.Exists(timeouts)).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0004_drop_older_analyses"),
        ("matches", "0014_given_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="accuracy",
            name="faults",
            field=models.JSONField(
                help_text="A `FaultTally`. Null until the match is analysed again.", null=True
            ),
        ),
        migrations.RunPython(drop_outdated_findings, migrations.RunPython.noop),
    ]
