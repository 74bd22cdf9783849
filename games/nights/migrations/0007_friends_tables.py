from django.db import migrations, models

import games.nights.models.nights


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0006_former_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="attendee",
            name="chair",
            field=models.PositiveSmallIntegerField(help_text="Their place at a friends' table.", null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="bots",
            field=models.JSONField(
                blank=True, default=list, help_text="The levels of the house bots at one table."
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="code",
            field=models.CharField(
                editable=False, help_text="It leads to the link.", max_length=6, null=True, unique=True
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="code_until",
            field=models.DateTimeField(
                db_index=True,
                default=games.nights.models.nights.code_deadline,
                help_text="Each change renews it.",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="one_table",
            field=models.BooleanField(default=False, verbose_name="friends’ table"),
        ),
    ]
