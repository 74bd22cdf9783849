import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_reword_abandoning")]

    operations = [
        migrations.RenameModel("Lapse", "NoShow"),
        migrations.AlterField(
            model_name="noshow",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="no_shows",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
