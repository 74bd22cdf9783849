from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0013_removals_and_names_of_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="first_chair",
            field=models.PositiveSmallIntegerField(
                help_text="At a friends' table, the seats follow the chairs from this one on.", null=True
            ),
        ),
    ]
