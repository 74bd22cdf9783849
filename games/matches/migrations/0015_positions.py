from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0014_given_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="position",
            field=models.JSONField(
                help_text="Where it starts, as its player sees it; null for a deal.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="origin",
            field=models.CharField(
                choices=[
                    ("table", "Table"),
                    ("queue", "Queue"),
                    ("challenge", "Challenge"),
                    ("night", "Night"),
                    ("position", "Position"),
                ],
                default="table",
                max_length=10,
            ),
        ),
    ]
