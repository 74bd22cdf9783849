from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def forget_findings(apps: Any, schema_editor: Any) -> None:
    """They have no luck and no reasons, and are worked out again when asked for."""
    apps.get_model("analysis", "Analysis").objects.filter(in_english=False).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0002_findings"),
        ("matches", "0009_hints"),
    ]

    operations = [
        migrations.CreateModel(
            name="Accuracy",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "seat", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "value",
                    models.FloatField(help_text="Null with no decision that could be called.", null=True),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accuracies",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "accuracies",
                "default_permissions": (),
            },
        ),
        migrations.RunPython(forget_findings, migrations.RunPython.noop),
    ]
