import secrets
from typing import Any

from django.db import migrations


def give_codes(apps: Any, schema_editor: Any) -> None:
    nights = apps.get_model("nights", "Night").objects
    for night_id in list(nights.filter(finished_at=None).values_list("pk", flat=True)):
        code = None
        while code is None or nights.filter(code=code).exists():
            code = "".join(secrets.choice("34679FHJMQRWXYZ") for _ in range(6))
        nights.filter(pk=night_id).update(code=code)


class Migration(migrations.Migration):
    dependencies = [("nights", "0007_friends_tables")]

    operations = [migrations.RunPython(give_codes, migrations.RunPython.noop)]
