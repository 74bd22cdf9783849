from typing import Any

import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations


def rename_permission(apps: Any, schema_editor: Any) -> None:
    """Django would add a new permission, which those who were given the old one would lack."""
    permissions = apps.get_model("auth", "Permission").objects
    permissions.filter(codename="view_deed").update(codename="view_auditentry")


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_nights"), ("auth", "0012_alter_user_first_name_max_length")]

    operations = [
        pgtrigger.migrations.RemoveTrigger(model_name="deed", name="append_only"),
        migrations.RenameModel("Deed", "AuditEntry"),
        pgtrigger.migrations.AddTrigger(
            model_name="auditentry",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="555a46fd4cc5be1512ed23f441ddc9594ec1c977",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_980cc",
                    table="moderation_auditentry",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.RunPython(rename_permission, migrations.RunPython.noop),
    ]
