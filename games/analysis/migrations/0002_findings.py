from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0001_initial"),
    ]

    operations = [
        # Added as true, which it is of the rows that there are.
        migrations.AddField(
            model_name="analysis", name="in_english", field=models.BooleanField(default=True)
        ),
        migrations.AlterField(
            model_name="analysis",
            name="in_english",
            field=models.BooleanField(default=False, help_text="An earlier release stored words instead."),
        ),
        migrations.AlterField(
            model_name="analysis",
            name="moments",
            field=models.JSONField(default=list, help_text="A finding for each step done, in figures."),
        ),
    ]
