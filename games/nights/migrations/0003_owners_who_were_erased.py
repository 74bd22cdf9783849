from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def replace_erased_owners(apps: Apps, schema_editor: object) -> None:
    """Two deletions at once could pass a club to an account that was being erased."""
    for club in apps.get_model("nights", "Club").objects.filter(owner__deleted_at__isnull=False):
        staying = club.members.filter(state="in", user__deleted_at=None)
        if heir := staying.order_by("user__is_guest", "user__is_bot", "joined_at").first():
            club.owner_id, club.passed_on_at = heir.user_id, timezone.now()
            club.save()
        else:
            club.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_submissions_that_acted"),
        # Deleting a club clears the reports and the log entries that point to it.
        ("moderation", "0003_nights"),
        ("nights", "0002_weekly_shift"),
    ]

    operations = [migrations.RunPython(replace_erased_owners, migrations.RunPython.noop)]
