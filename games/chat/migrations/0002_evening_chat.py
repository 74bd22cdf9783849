import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0001_initial"),
        ("matches", "0014_given_seats"),
        ("nights", "0007_friends_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="forfeit",
            field=models.BooleanField(default=False, help_text="It says what the loser must do from now on."),
        ),
        migrations.AddField(
            model_name="line",
            name="night",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="nights.night"
            ),
        ),
        migrations.AlterField(
            model_name="line",
            name="match",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="matches.match"
            ),
        ),
    ]
