import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_recorded_outages"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="origin",
            field=models.CharField(
                choices=[
                    ("table", "Table"),
                    ("queue", "Queue"),
                    ("challenge", "Challenge"),
                    ("night", "Night"),
                ],
                default="table",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="seats_reserved",
            field=models.BooleanField(
                default=False,
                help_text="A seat stays its holder's if they leave, and nobody else can sit down.",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="ranked",
            field=models.BooleanField(default=False, help_text="Its result moves ratings."),
        ),
        migrations.AlterField(
            model_name="match",
            name="settled",
            field=models.BooleanField(
                default=False, help_text="It is over, and every end handler has had it."
            ),
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "handler", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("handler", models.CharField(max_length=30)),
                ("revision", models.PositiveIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
