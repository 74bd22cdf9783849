import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import config.clock


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_entropy"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="paused_until",
            field=models.DateTimeField(help_text="It is paused, and resumes then at the latest.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="resumed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="asked_to_pause_at",
            field=models.DateTimeField(help_text="Its holder wants the match paused.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="seen_seq",
            field=models.PositiveIntegerField(
                default=0, help_text="In a slow match, how far they have looked."
            ),
        ),
        migrations.CreateModel(
            name="NewsCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked_at", models.DateTimeField(default=config.clock.now)),
                ("due_at", models.DateTimeField(db_index=True, help_text="Null for at once.", null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="news_checks",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Decline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="declines",
                        to="matches.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="declines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("match", "user"), name="one_decline_a_user")],
            },
        ),
    ]
