"""The admin's forms for nights, clubs and tournaments."""

from datetime import datetime
from itertools import zip_longest
from typing import Any, TypeVar

from django import forms

from accounts.models import User
from config import clock
from config.i18n.times import readers_zone
from config.refusal import Refusal
from games.matches.models import SLOW_CLOCK
from games.matches.presenters.wording import title_of
from games.matches.setup.ranked_terms import MAX_PLAYERS, ranked_terms
from games.matches.setup.terms import DEFAULT_CLOCK, MIN_CLOCK
from games.nights import names
from games.nights.models import Club, Member, Night, Round
from games.nights.night import programme
from games.rules import all_games
from games.staff.admin.play_now import rules_on_offer
from games.staff.admin.site_forms import LocalDateTimeField

Row = TypeVar("Row", bound=Club | Night)

ROUND_FIELDS = [f"round_{number}" for number in range(1, 9)]
TERMS = ["starts_at", "weekly", "ranked", "seating", "table_size", "clock", "round_minutes"]


class _NamedForm(forms.ModelForm[Row]):
    """A form that remembers its initial values, so that saving an old tab undoes no newer change."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.adjust_fields()
        if closed := self.fields.get("closed"):
            closed.widget.attrs["data-confirm"] = "Close it? A night that is closed never goes on."
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.is_bound or self.add_initial_prefix(name) in self.data

    def adjust_fields(self) -> None:
        pass

    def clean_name(self) -> str:
        try:
            return names.clean_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None


class _MemberField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return obj.display_name


class ClubForm(_NamedForm[Club]):
    new_owner = _MemberField(
        User.objects.none(),
        required=False,
        help_text="Pass the club on to a member, if its owner has vanished.",
    )

    class Meta:
        model = Club
        fields = ["name", "closed"]
        help_texts = {
            "name": "Once you change it, its owner cannot.",
            "closed": "Its page is gone until you open it again, and its unfinished nights close for good.",
        }

    def adjust_fields(self) -> None:
        members = User.objects.filter(memberships__club=self.instance, memberships__state=Member.State.IN)
        field: Any = self.fields["new_owner"]
        field.queryset = (
            members.filter(managed_by=None).exclude(pk=self.instance.owner_id).order_by("username")
        )


class NightForm(_NamedForm[Night]):
    class Meta:
        model = Night
        fields = ["name", "closed"]
        help_texts = {
            "name": "Once you change it, its organisers cannot.",
            "closed": "For good. Tables in play count for nobody, and a tournament gives no trophy.",
        }

    def adjust_fields(self) -> None:
        if "closed" in self.fields:  # someone who may only view the night gets no fields
            self.fields["closed"].disabled = self.instance.closed


class TournamentForm(_NamedForm[Night]):
    starts_at = LocalDateTimeField("Starts", "Its entrants are called 15 minutes before.", required=True)
    table_size = forms.IntegerField(
        min_value=programme.MIN_TABLE_SIZE, max_value=programme.MAX_TABLE_SIZE, initial=MAX_PLAYERS
    )
    clock = forms.IntegerField(
        label="Seconds a move",
        min_value=MIN_CLOCK,
        max_value=SLOW_CLOCK - 1,
        initial=DEFAULT_CLOCK,
    )
    round_minutes = forms.IntegerField(
        label="Minutes a round",
        min_value=programme.MIN_ROUND_MINUTES,
        max_value=programme.MAX_ROUND_MINUTES,
        initial=20,
        help_text="Tables that are still playing then end on their standings.",
    )
    staff: User | None = None  # the user whose saved rules are offered

    class Meta:
        model = Night
        fields = ["name", *TERMS, "closed"]
        help_texts = {
            "weekly": "Next week’s is scheduled, at the same time of day, as this one starts or is closed.",
            "ranked": "For accounts only, on each game’s ranked preset and clock, whatever is chosen.",
            "closed": "Calls it off for good. Untick “Weekly” too, to end the series.",
        }

    def adjust_fields(self) -> None:
        self._offered: dict[str, dict[str, Any]] = {}
        choices = [("", "No such round")]
        for game in all_games().values():
            for value, (label, dealt) in rules_on_offer(game, self.staff).items():
                self._offered[f"{game.key}:{value}"] = {"game": game.key, **dealt}
                choices.append((f"{game.key}:{value}", f"{title_of(game.key)}: {label}"))
        stored: list[Any] = list(self.instance.rounds.values("game", "preset", "rules", "name"))
        usual: list[Any] = [
            {"game": key, "preset": game.presets[0].key, "rules": {}, "name": ""}
            for key, game in all_games().items()
        ]
        chosen = []
        for number, dealt in enumerate(stored or usual):
            if dealt not in self._offered.values():  # somebody else's saved rules
                self._offered[f"kept-{number}"] = dealt
                choices.append((f"kept-{number}", f"{title_of(dealt['game'])}: {dealt['name']} (as now)"))
            chosen.append(next(value for value, each in self._offered.items() if each == dealt))
        for name, value in zip_longest(ROUND_FIELDS, chosen, fillvalue=""):
            label = name.replace("_", " ").capitalize()
            self.fields[name] = forms.ChoiceField(choices=choices, required=False, initial=value, label=label)
        closed = self.fields.pop("closed")
        if stored:
            self.fields["closed"] = closed

    @property
    def changes_rounds(self) -> bool:
        return not {*ROUND_FIELDS, "ranked"}.isdisjoint(self.changed_data)

    def rounds(self) -> list[Round]:
        chosen = [self._offered[value] for name in ROUND_FIELDS if (value := self.cleaned_data.get(name))]
        if self.cleaned_data.get("ranked"):
            chosen = [
                {"game": each["game"], "preset": ranked_terms()[each["game"]].preset} for each in chosen
            ]
        return [programme.new_round(**each) for each in chosen]

    def terms(self) -> dict[str, Any]:
        adding = self.instance._state.adding
        terms = {name: self.cleaned_data[name] for name in TERMS if adding or name in self.changed_data}
        return terms | {"zone": str(readers_zone())} if "starts_at" in terms else terms

    def clean_starts_at(self) -> datetime:
        at: datetime = self.cleaned_data["starts_at"]
        if at <= clock.now() and "starts_at" in self.changed_data:
            raise forms.ValidationError("That time has passed.")
        return at

    def clean(self) -> None:
        super().clean()
        size = self.cleaned_data.get("table_size", programme.MIN_TABLE_SIZE)
        if self.cleaned_data.get("ranked") and size > MAX_PLAYERS:
            self.add_error("table_size", f"A rated table has at most {MAX_PLAYERS} players.")
        try:
            rounds = self.rounds()
            programme.require_playable(Night(table_size=size), rounds)
        except Refusal as refusal:
            self.add_error(ROUND_FIELDS[0], refusal.plain)
        else:
            if not rounds:
                self.add_error(ROUND_FIELDS[0], "Choose at least one round.")
