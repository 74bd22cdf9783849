import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import config.clock
import games.matches.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                (
                    "difficulty",
                    models.CharField(
                        choices=[("easy", "easy"), ("medium", "medium"), ("hard", "hard")], max_length=10
                    ),
                ),
                (
                    "day",
                    models.DateField(help_text="In UTC, if it was made to be that day's puzzle.", null=True),
                ),
                ("log", models.TextField(help_text="The steps up to the position.")),
                ("seat", models.PositiveSmallIntegerField()),
                ("choices", models.JSONField(help_text="Each action with its assessment, the best first.")),
                ("created_at", models.DateTimeField(default=config.clock.now)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["game", "difficulty", "created_at"], name="puzzle_by_difficulty")
                ],
                "constraints": [models.UniqueConstraint(fields=("game", "day"), name="one_puzzle_a_day")],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action", models.JSONField()),
                ("correct", models.BooleanField()),
                ("at", models.DateTimeField(default=config.clock.now)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="practice.puzzle",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("user", "puzzle"), name="one_attempt_a_puzzle")
                ],
            },
        ),
    ]
