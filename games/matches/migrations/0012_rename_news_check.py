import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0011_sittings")]

    operations = [
        migrations.RenameModel("NewsCheck", "NotificationCheck"),
        migrations.AlterField(
            model_name="notificationcheck",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notification_checks",
                to="matches.match",
            ),
        ),
    ]
