from typing import Any

from django.db import migrations


def lacks_figures(assessment: dict[str, Any]) -> bool:
    """Return whether a graded action was stored without `too_close`, or without its reason's figures."""
    if assessment["grade"] == "good":
        return not assessment["cost"] and "too_close" not in assessment
    return assessment["grade"] != "best" and "figures" not in assessment


def drop_older_analyses(apps: Any, schema_editor: Any) -> None:
    """Delete the analyses that are stored in an older shape. Each is worked out again on request."""
    analyses = apps.get_model("analysis", "Analysis").objects.using(schema_editor.connection.alias)
    analyses.filter(in_english=True).delete()
    older = [
        match_id
        for match_id, findings in analyses.values_list("pk", "moments").iterator(chunk_size=50)
        if any(lacks_figures(each["assessment"]) for each in findings if "assessment" in each)
    ]
    for match_id in older:
        analyses.filter(pk=match_id).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0003_accuracies"),
    ]

    operations = [
        migrations.RunPython(drop_older_analyses, migrations.RunPython.noop),
        migrations.RemoveField(model_name="analysis", name="in_english"),
    ]
