"""The settings page."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _, gettext_lazy, gettext_noop as N_
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import bot_accounts, sanctions
from accounts.auth import recovery, tokens
from accounts.auth.credentials import announce_change
from accounts.auth.oidc import links
from accounts.auth.views import asks_password_again, members_only
from accounts.guests import managed, users
from accounts.models import User
from accounts.models.token import MAX_LABEL
from accounts.models.user import MAX_NAME
from accounts.names.labels import shown_name
from accounts.permissions import signed_in
from config.http.rate_limits import RateLimit
from config.http.views import form_of, showing_refusals
from config.refusal import Refusal

MAX_TOKENS = 20
NEW_ADDRESSES = RateLimit("changes of address", 5, 3600, N_("Too many changes of address."))


class NicknameForm(forms.Form):
    nickname = forms.CharField(
        label=gettext_lazy("Nickname"), help_text=gettext_lazy("What the others at the table see.")
    )


class EmailForm(forms.Form):
    email = forms.EmailField(label=gettext_lazy("Email"), required=False)

    def clean_email(self) -> str:
        return str(get_adapter().clean_email(self.cleaned_data["email"]))


class TokenForm(forms.Form):
    label = forms.CharField(label=gettext_lazy("What is it for?"), max_length=MAX_LABEL, required=False)


class ChallengesForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ("challengers", "shows_presence")


class BotForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("The bot’s name"), max_length=MAX_NAME)


@require_safe
@never_cache
@login_required
def settings_page(request: HttpRequest) -> HttpResponse:
    return _page(request)


@form_of("settings")
@login_required
def change_nickname(request: HttpRequest) -> HttpResponse:
    form = NicknameForm(request.POST)
    if form.is_valid():
        try:
            users.change_nickname(signed_in(request), form.cleaned_data["nickname"])
            return _done(request, _("Your nickname is saved."))
        except Refusal as refusal:
            form.add_error("nickname", refusal.plain)
    return _page(request, nickname_form=form)


@form_of("settings")
@members_only
@asks_password_again
def change_email(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), EmailForm(request.POST)
    if form.is_valid():
        try:
            NEW_ADDRESSES.spend(user.pk)
            recovery.set_email(request, user, form.cleaned_data["email"])
            return _done(
                request, _("Your address is saved.") if user.email else _("Your address is removed.")
            )
        except Refusal as refusal:
            form.add_error("email", refusal.detail)
    return _page(request, email_form=form)


@form_of("settings")
@never_cache
@members_only
@asks_password_again
def issue_token(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), TokenForm(request.POST)
    if form.is_valid() and user.tokens.count() >= MAX_TOKENS:
        form.add_error(
            "label",
            _("You have {most} tokens, which is the limit. Revoke one first.").format(most=MAX_TOKENS),
        )
    if form.errors:
        return _page(request, token_form=form)
    # The token is shown in this response, without a redirect, so that it is never stored in the session.
    return _page(request, new_token=tokens.issue_token(user, form.cleaned_data["label"]))


@form_of("settings")
@members_only
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user = signed_in(request)
    revoked = user.tokens.filter(pk=token_id).delete()[0]
    announce_change(user.pk)
    return _done(request, _("The token is revoked.") if revoked else _("That token was already gone."))


@form_of("settings")
@login_required
def choose_challengers(request: HttpRequest) -> HttpResponse:
    form = ChallengesForm(request.POST, instance=signed_in(request))
    if not form.is_valid():
        return _page(request, challenges_form=form)
    form.instance.save(update_fields=list(form.fields))
    return _done(request, _("Your choices are saved."))


@form_of("settings")
@never_cache
@members_only
@asks_password_again
def create_bot(request: HttpRequest) -> HttpResponse:
    form = BotForm(request.POST)
    if form.is_valid():
        try:
            bot = bot_accounts.create(signed_in(request), form.cleaned_data["name"])
            return _page(request, new_token=bot_accounts.replace_token(bot), token_holder=bot)
        except Refusal as refusal:
            form.add_error("name", refusal.plain)
            messages.error(request, refusal.plain)  # the form is far down the page
    return _page(request, bot_form=form)


@form_of("settings")
@never_cache
@members_only
@asks_password_again
def replace_bots_token(request: HttpRequest, bot_id: int) -> HttpResponse:
    with showing_refusals(request):
        sanctions.require_may_play(signed_in(request))
        bot = bot_accounts.find(signed_in(request), bot_id)
        return _page(request, new_token=bot_accounts.replace_token(bot), token_holder=bot)
    return redirect("settings")


def _page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = signed_in(request)
    context = {
        "nickname_form": NicknameForm(initial={"nickname": shown_name(user.nickname)}),
        "email_form": EmailForm(initial={"email": user.email}),
        "email_confirmed": recovery.has_confirmed_email(user),
        "token_form": TokenForm(),
        "tokens": user.tokens.order_by("-created_at"),
        "challenges_form": ChallengesForm(instance=user),
        "bot_form": BotForm(),
        "bots": user.bots.order_by("pk"),
        "managed_players": managed.players_of(user),
        "second_factor": recovery.has_second_factor(user),
        "linked": links.is_linked(user),
        "sends_mail": settings.TAPROOM_SENDS_MAIL,
    }
    return render(request, "accounts/settings.html", context | shown)


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("settings")
