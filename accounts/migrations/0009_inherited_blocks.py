from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_user_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="block",
            name="inherited",
            field=models.BooleanField(
                default=False,
                help_text="They were blocked as a guest. The blocker's list must not give their account away.",
            ),
        ),
    ]
