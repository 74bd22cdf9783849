"""The forms of the Site pages."""

from datetime import MAXYEAR, MINYEAR, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from accounts.models import User
from config import clock
from config.i18n.times import readers_zone
from config.site.models import Invitation, Page, Site
from games.staff.admin.play_now import GAMES, RulesField

ANNOUNCED_FOR = timedelta(days=1)


class LocalDateTimeField(forms.DateTimeField):
    """A date and time in the reader's time zone."""

    def __init__(self, label: str, advice: str, required: bool = False) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(label=label, required=required, widget=widget)
        self._advice = advice

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.help_text = f"The time zone is {readers_zone()}. {self._advice}"
        return super().get_bound_field(form, field_name)

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(readers_zone()):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(readers_zone()):
            at = super().to_python(value)
        # At the calendar's ends, a time may not exist in UTC or in another reader's zone.
        if at and not MINYEAR < at.year < MAXYEAR:
            raise forms.ValidationError(f"Choose a year between {MINYEAR + 1} and {MAXYEAR - 1}.")
        return at


class SiteForm(forms.ModelForm[Site]):
    """A form that remembers its initial values, so that saving an old tab undoes no newer change."""

    announcement_until = LocalDateTimeField("Show it until", "If this is empty, it is shown for a day.")
    host: User | None = None  # the user whose saved rules are offered

    class Meta:
        model = Site
        fields = ["name", "tagline", "contact", "announcement", "announcement_until", "sign_ups", "guests"]
        widgets = {"announcement": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.instance.announcement_until and self.instance.announcement_until > clock.now()):
            self.initial.update(announcement="", announcement_until=None)
        self._play_now = {
            name: RulesField(game, self.host, self.instance.play_now) for name, game in GAMES.items()
        }
        self.fields.update(self._play_now)
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.is_bound or self.add_initial_prefix(name) in self.data

    @property
    def announces(self) -> bool:
        return bool({"announcement", "announcement_until"} & set(self.changed_data))

    def changed_columns(self) -> set[str]:
        """Return the columns to save, and put the changed choices for "Play now" into the instance."""
        changed = set(self.changed_data)
        for name in changed & GAMES.keys():
            if dealt := self._play_now[name].dealt.get(self.cleaned_data[name]):
                self.instance.play_now[GAMES[name].key] = dealt
        together = ["announcement", "announcement_until"] if self.announces else []
        return {*("play_now" if name in GAMES else name for name in changed), *together}

    def clean_announcement(self) -> str:
        return " ".join(self.cleaned_data["announcement"].split())

    def clean_announcement_until(self) -> datetime | None:
        if not self.cleaned_data.get("announcement"):
            return None
        tomorrow = (clock.now() + ANNOUNCED_FOR).replace(second=0, microsecond=0)
        until: datetime = self.cleaned_data["announcement_until"] or tomorrow
        if self.announces and until <= clock.now():
            raise forms.ValidationError("That time has passed, so nobody would see the announcement.")
        return until


class PageForm(forms.ModelForm[Page]):
    class Meta:
        model = Page
        fields = ["title", "slug", "body"]
        widgets = {"body": forms.Textarea({"rows": 18})}

    def clean_slug(self) -> str:
        return str(self.cleaned_data["slug"]).lower()


class InvitationForm(forms.ModelForm[Invitation]):
    expires_at = LocalDateTimeField("Expires", "If this is empty, it lasts until it is used up.")

    class Meta:
        model = Invitation
        fields = ["label", "places", "expires_at"]

    def clean_expires_at(self) -> datetime | None:
        at: datetime | None = self.cleaned_data["expires_at"]
        if at and at <= clock.now() and "expires_at" in self.changed_data:
            raise forms.ValidationError("That time has passed.")
        return at
