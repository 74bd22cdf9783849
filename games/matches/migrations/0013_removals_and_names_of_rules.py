from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0012_rename_news_check"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="rules_name",
            field=models.CharField(blank=True, help_text="What the host calls them.", max_length=40),
        ),
        migrations.AddField(
            model_name="seat",
            name="removed",
            field=models.BooleanField(
                default=False, help_text="The log's resignation was an organiser's doing."
            ),
        ),
    ]
