from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nights", "0005_merged_guests")]

    operations = [
        migrations.AddField(
            model_name="club",
            name="former_names",
            field=models.TextField(
                blank=True, help_text="One on each line, so that staff can search for them."
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="former_names",
            field=models.TextField(
                blank=True, help_text="One on each line, so that staff can search for them."
            ),
        ),
        migrations.DeleteModel(name="GuestMerge"),
    ]
