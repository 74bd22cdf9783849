"""The forms for appeals, account deletion, sanctions and moderators' decisions."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from accounts.models.sanction import MAX_REASON, Kind
from games.moderation.discipline import Penalty
from games.moderation.models import MAX_STATEMENT

HOURS = {1: "An hour", 24: "A day", 72: "Three days", 168: "A week", 720: "30 days", 8760: "A year"}


class MultilineField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def to_python(self, value: Any) -> str | None:
        """Normalise line breaks. A browser counts each as one character, but sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AppealForm(forms.Form):
    text = MultilineField(
        label=gettext_lazy("Why should it be lifted?"),
        max_length=MAX_STATEMENT,
        help_text=gettext_lazy("You can appeal once."),
    )


class DeletionForm(forms.Form):
    sure = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone"))


class PenaltyForm(forms.Form):
    kind = forms.TypedChoiceField(
        label="Sanction", choices=[("", "None"), *Kind.choices], coerce=Kind, required=False
    )
    hours = forms.TypedChoiceField(
        label="For how long",
        choices=[*HOURS.items(), (0, "Until it is lifted")],
        coerce=int,
        initial=24,
        required=False,
    )
    new_name = forms.CharField(required=False, help_text="Leave it empty for a neutral one.")
    reason = MultilineField(max_length=MAX_REASON, required=False, help_text="The player reads this.")

    def clean(self) -> None:
        if self.cleaned_data.get("kind") and self.cleaned_data.get("reason") == "":
            self.add_error("reason", "A sanction needs a reason.")

    @property
    def penalty(self) -> Penalty | None:
        asked = self.cleaned_data
        lasts = timedelta(hours=asked["hours"]) if asked["hours"] else None
        return Penalty(asked["kind"], asked["reason"], lasts, asked["new_name"]) if asked["kind"] else None


class DecisionForm(PenaltyForm):
    note = MultilineField(max_length=MAX_STATEMENT, required=False, help_text="Only moderators read this.")


class AnswerForm(forms.Form):
    answer = MultilineField(max_length=MAX_STATEMENT, required=False, help_text="The player reads this.")
