from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def note_on_the_guests(apps: Any, schema_editor: Any) -> None:
    merges = apps.get_model("nights", "GuestMerge").objects.using(schema_editor.connection.alias)
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    account = Subquery(merges.filter(guest=OuterRef("pk")).values("account"))
    users.filter(pk__in=merges.values("guest")).update(merged_into=account)


class Migration(migrations.Migration):
    dependencies = [("nights", "0004_rename_succession"), ("accounts", "0008_user_events")]

    operations = [migrations.RunPython(note_on_the_guests, migrations.RunPython.noop)]
