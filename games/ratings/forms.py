"""The form that filters a match history."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _, gettext_lazy

from accounts.models.user import MAX_NAME
from games.matches.presenters.wording import titles
from games.ratings.history import Search

LAST_PAGE = 100_000


def _games() -> list[tuple[str, str]]:
    return [("", _("Any")), *titles().items()]


class SearchForm(forms.Form):
    """The filters of a match history. Both the profile page and the API use it."""

    game = forms.ChoiceField(label=gettext_lazy("Game"), choices=_games, required=False)
    table = forms.ChoiceField(
        label=gettext_lazy("Table"),
        choices=[
            ("", gettext_lazy("Any")),
            ("ranked", gettext_lazy("Ranked")),
            ("casual", gettext_lazy("Casual")),
        ],
        required=False,
    )
    outcome = forms.ChoiceField(
        label=gettext_lazy("Outcome"),
        choices=[("", gettext_lazy("Any")), ("won", gettext_lazy("Won")), ("lost", gettext_lazy("Lost"))],
        required=False,
    )
    opponent = forms.CharField(label=gettext_lazy("Opponent"), max_length=MAX_NAME, required=False)
    page = forms.IntegerField(min_value=1, max_value=LAST_PAGE, required=False, widget=forms.HiddenInput)

    @property
    def search(self) -> Search:
        """Return the filters from the valid fields, and ignore the others."""
        self.is_valid()
        given: dict[str, Any] = {name: value for name, value in self.cleaned_data.items() if value}
        return Search(**given)
