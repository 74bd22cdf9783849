import django.db.models.deletion
from django.db import migrations, models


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
    ]
