"""The inbox page, the page of notification preferences, and the page that unsubscribes from mail."""

from typing import Any, ClassVar

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.permissions import signed_in
from config.i18n.times import readers_zone
from games.notifications import checks, inbox
from games.notifications.delivery import mail, sending
from games.notifications.delivery.preferences import mail_address, preferences_of, save_preferences
from games.notifications.models import Preferences


class PreferencesForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = ("mail", "quiet", "quiet_from", "quiet_until")
        widgets: ClassVar = dict.fromkeys(
            ("quiet_from", "quiet_until"), forms.TimeInput({"type": "time"}, format="%H:%M")
        )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("quiet") and not self.errors and chosen["quiet_from"] == chosen["quiet_until"]:
            raise forms.ValidationError(_("Quiet hours must end at another time than they begin."))
        return chosen


@require_safe
@never_cache
@login_required
def inbox_page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    checks.wait_for_checks(user)
    return render(request, "notifications/inbox.html", {"entries": inbox.inbox_of(user)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=preferences_of(user))
    if user.is_guest or not settings.TAPROOM_SENDS_MAIL:
        del form.fields["mail"]
    if form.is_valid():
        form.instance.zone = str(readers_zone())
        save_preferences(form.instance)
        # Messages that were waiting for the old quiet hours to end now follow the new ones.
        if {"quiet", "quiet_from", "quiet_until"} & set(form.changed_data):
            sending.reschedule_for(user)
        messages.success(request, _("Your choices are saved."))
        return redirect("notification-settings")
    context = {
        "form": form,
        "address": mail_address(user),
        "sends_mail": settings.TAPROOM_SENDS_MAIL,
        "zone": str(readers_zone()),
    }
    return render(request, "notifications/preferences.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stop a user's mail on POST, which comes from a mail program or from this page's button.

    GET only shows the button, because mail scanners open every link and run its scripts.
    """
    if request.method != "POST":
        return render(request, "notifications/unsubscribe.html", {"asking": True})
    stopped = mail.unsubscribe(token)
    return render(
        request, "notifications/unsubscribe.html", {"stopped": stopped}, status=200 if stopped else 404
    )
