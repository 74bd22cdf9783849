from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from config.db.prepared import Prepared


def test_a_query_is_built_once_and_run_with_each_calls_arguments(host, visitor):
    builds = []

    @Prepared
    def named(name, joined_after):
        builds.append(name)
        return User.objects.filter(is_active=True, date_joined__gt=joined_after, username=name)

    yesterday = timezone.now() - timedelta(days=1)
    assert named("host", yesterday) == [host]
    assert named("visitor", yesterday)[0].date_joined == visitor.date_joined
    assert named("visitor", visitor.date_joined) == []
    assert named("host' OR '1'='1", yesterday) == []
    assert len(builds) == 1


def test_rows_are_never_reused(host):
    nicknames = Prepared(lambda pk: User.objects.filter(pk=pk).values_list("nickname", flat=True))
    assert nicknames(host.pk) == [""]
    User.objects.update(nickname="changed")
    assert nicknames(host.pk) == ["changed"]
