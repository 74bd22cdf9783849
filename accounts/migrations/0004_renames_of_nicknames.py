from django.apps.registry import Apps
from django.db import migrations


def mark_renames_of_guests(apps: Apps, schema_editor: object) -> None:
    apps.get_model("accounts", "Sanction").objects.filter(kind="rename", user__is_guest=True).update(
        of_nickname=True
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_repeats_and_dismissals")]

    operations = [migrations.RunPython(mark_renames_of_guests, migrations.RunPython.noop)]
