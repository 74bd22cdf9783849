from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_news_of_matches_under_way")]

    operations = [
        # Added with no default, since it is not known of the rows that there are.
        migrations.AddField(model_name="match", name="hinted", field=models.BooleanField(null=True)),
        migrations.AlterField(
            model_name="match",
            name="hinted",
            field=models.BooleanField(
                default=False,
                help_text="A player had a hint. Null for a match from before that was noted.",
                null=True,
            ),
        ),
    ]
