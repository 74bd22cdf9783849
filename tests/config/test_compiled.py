from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from config.db.compiled import compiled_models, compiled_values


def test_a_query_is_built_once_and_run_with_each_calls_arguments(host, visitor):
    builds = []

    @compiled_models
    def named(name, joined_after):
        builds.append(name)
        return User.objects.filter(is_active=True, date_joined__gt=joined_after, username=name)

    yesterday = timezone.now() - timedelta(days=1)
    assert named("host", yesterday) == [host]
    assert named("visitor", yesterday)[0].date_joined == visitor.date_joined
    assert named("visitor", visitor.date_joined) == []
    assert named("host' OR '1'='1", yesterday) == []
    assert len(builds) == 1


def test_values_are_those_that_the_orm_gives(host):
    def columns(pk):
        return User.objects.filter(pk=pk).values_list("nickname", "is_guest", "date_joined", "deleted_at")

    compiled = compiled_values(columns)
    for nickname in ("", "100%s"):
        User.objects.update(nickname=nickname)
        [row] = compiled(host.pk)
        assert row == columns(host.pk).get()
        assert (row.nickname, row.is_guest is False) == (nickname, True)


def test_a_time_given_for_values_is_compared_as_the_orm_would(host):
    joined_at = compiled_values(lambda at: User.objects.filter(date_joined=at).values_list("id"))
    assert joined_at(host.date_joined) == [(host.pk,)]
    assert joined_at(host.date_joined + timedelta(microseconds=1)) == []
