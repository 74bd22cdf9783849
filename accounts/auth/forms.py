"""Taproom's changes to allauth's forms."""

from typing import Any

from allauth.account import forms as account
from allauth.core import context
from allauth.mfa.totp import forms as totp
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django import forms
from django.core import mail
from django.utils.translation import gettext as _

from accounts.auth.admission import read_invitation
from accounts.auth.credentials import announce_change
from accounts.models import User
from config.site.current import current_site


class _OffersToRevokeTokens(forms.Form):
    """Adds a box that revokes API tokens. A new password alone ends only the other sessions."""

    user: User | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.tokens = list(self.user.tokens.order_by("-created_at")) if self.user else []
        if self.tokens:
            self.fields["revoke_tokens"] = forms.BooleanField(
                label=_("Revoke my API tokens too"), required=False
            )

    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.user and self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()
            announce_change(self.user.pk)


class SignUpForm(account.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if current_site().needs_invitation:
            self.invitation_fault = (
                None if self.is_bound else _fault_of(context.request.GET.get("invitation"))
            )
            self.fields["invitation"] = forms.CharField(
                label=_("Invitation"),
                max_length=300,
                initial=None if self.invitation_fault else context.request.GET.get("invitation"),
                help_text=_("Signing up here takes an invitation. Paste its link or its code."),
                widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
            )
            self.order_fields(["invitation"])

    def clean_invitation(self) -> str:
        return read_invitation(self.cleaned_data["invitation"])


class ChangePasswordForm(_OffersToRevokeTokens, account.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(_OffersToRevokeTokens, account.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(account.ResetPasswordForm):  # type: ignore[misc]
    def clean(self) -> None:
        """Try the mail server for every address, so that a failure does not reveal who has an account."""
        try:
            with mail.get_connection():
                pass
        except OSError:
            raise forms.ValidationError(
                _("The mail server cannot be reached, so no link was sent. Try again later.")
            ) from None


class ActivateTOTPForm(totp.ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keep the key that was last shown, which an app may have scanned. allauth would replace it."""
        session = context.request.session
        shown = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown:
            self.secret = session[SECRET_SESSION_KEY] = shown


def _fault_of(invitation: str | None) -> str | None:
    """Return why the invitation in a link cannot be used, so that nobody fills in the form for nothing."""
    try:
        if invitation:
            read_invitation(invitation)
    except forms.ValidationError as error:
        return error.messages[0]
    return None
