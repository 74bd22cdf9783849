"""The lists' filters, drawn as the fields of one search form."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from typing import Any, ClassVar

from django.contrib.admin import SimpleListFilter
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Sanction, User
from config.db.search import caseless
from config.i18n.times import readers_zone
from config.refusal import Refusal

ONE_DAY = timedelta(days=1)

Narrowing = Q | Callable[[QuerySet[Any]], QuerySet[Any]]


class ChoiceFilter(SimpleListFilter):
    """A drop-down filter. `options` maps each value to its label and to how it narrows the list."""

    template = "admin/filters/choice.html"
    unchosen = "Any"

    def options(self) -> Mapping[str, tuple[str, Narrowing]]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.options().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value, options = self.value(), self.options()
        if not value:
            return queryset
        if value not in options:
            raise Refusal("invalid", f"{self.title}: choose from {', '.join(options)}.")
        narrowing = options[value][1]
        return queryset.filter(narrowing) if isinstance(narrowing, Q) else narrowing(queryset)


def by_column(column: str, label: str, choices: Any) -> type[ChoiceFilter]:
    class ColumnChoice(ChoiceFilter):
        title, parameter_name = label, column

        def options(self) -> Mapping[str, tuple[str, Narrowing]]:
            return {value: (text, Q(**{column: value})) for value, text in choices}

    return ColumnChoice


class DateLimit(SimpleListFilter):
    template = "admin/filters/date.html"
    lookup: ClassVar[str]
    time_of_day: ClassVar[time]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return []

    def has_output(self) -> bool:
        return True

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (value := self.value()):
            return queryset
        try:
            day = date.fromisoformat(value.strip())
        except ValueError:
            raise Refusal("invalid", f"{self.title}: write the date as 2030-12-31.") from None
        day = min(max(day, date.min + ONE_DAY), date.max - ONE_DAY)  # so that it also exists in UTC
        return queryset.filter(**{self.lookup: datetime.combine(day, self.time_of_day, readers_zone())})


def by_date(column: str) -> tuple[type[DateLimit], type[DateLimit]]:
    class From(DateLimit):
        title, parameter_name, lookup, time_of_day = "From", "from", f"{column}__gte", time.min

    class To(DateLimit):
        title, parameter_name, lookup, time_of_day = "To", "to", f"{column}__lte", time.max

    return From, To


def users_named(name: str) -> QuerySet[User]:
    """Return the users who have or had exactly this name.

    If no account has it, return all whose name contains it, since guests may share a nickname.
    """
    if not User.objects.named(name).exists():
        return users_with_name_containing(name)
    exactly = User.objects.filter(Q(pk__in=User.objects.named(name)) | _renamed_from(name, whole=True))
    # Given a subquery, PostgreSQL expects most players to match, and reads every seat.
    return User.objects.filter(pk__in=list(exactly.values_list("pk", flat=True)))


def users_with_name_containing(text: str) -> QuerySet[User]:
    """Search usernames, nicknames, and names that a moderator took away."""
    return User.objects.filter(caseless("username", text) | caseless("nickname", text) | _renamed_from(text))


def _renamed_from(name: str, whole: bool = False) -> Q:
    return Q(pk__in=Sanction.objects.filter(caseless("former_name", name, whole=whole)).values("user"))
