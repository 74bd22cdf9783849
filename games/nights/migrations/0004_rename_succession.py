from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("nights", "0003_owners_who_were_erased")]

    operations = [migrations.RenameModel("Succession", "GuestMerge")]
