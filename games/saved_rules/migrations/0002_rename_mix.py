import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mixes", "0001_initial")]

    operations = [
        migrations.RenameModel("Mix", "SavedRules"),
        migrations.AlterModelOptions(
            name="savedrules",
            options={"default_permissions": (), "ordering": ["pk"], "verbose_name_plural": "saved rules"},
        ),
        migrations.AlterField(
            model_name="savedrules",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="saved_rules",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
