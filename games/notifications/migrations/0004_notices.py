from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("calls", "0003_lapsed_subscriptions"),
    ]

    operations = [
        migrations.AddField(
            model_name="notification",
            name="game",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="notification",
            name="name",
            field=models.CharField(
                blank=True, help_text="What the night or club was called.", max_length=100
            ),
        ),
        migrations.AddField(
            model_name="notification",
            name="notice",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="notification",
            name="url",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AlterField(
            model_name="notification",
            name="about",
            field=models.BigIntegerField(help_text="A number, such as a turn's latest prompt.", null=True),
        ),
        migrations.AlterField(
            model_name="notification",
            name="kind",
            field=models.CharField(
                choices=[
                    ("challenge", "Challenge"),
                    ("rematch", "Rematch"),
                    ("declined", "Declined"),
                    ("called_off", "Called Off"),
                    ("table_ready", "Table Ready"),
                    ("pairing", "Pairing"),
                    ("started", "Started"),
                    ("your_turn", "Your Turn"),
                    ("clock", "Clock"),
                    ("pause", "Pause"),
                    ("resuming", "Resuming"),
                    ("result", "Result"),
                    ("sanction", "Sanction"),
                    ("lifted", "Lifted"),
                    ("appeal", "Appeal"),
                    ("club_night", "Club Night"),
                    ("tournament", "Tournament"),
                    ("tournament_off", "Tournament Off"),
                    ("timed_out", "Timed Out"),
                    ("notice", "Notice"),
                ],
                max_length=20,
            ),
        ),
    ]
