from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_refolds")]

    operations = [
        migrations.RenameModel("Standing", "PlayerRating"),
        migrations.RenameModel("Refold", "Recalculation"),
    ]
