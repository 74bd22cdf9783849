from allauth.account import views as account
from allauth.mfa.base import views as mfa
from allauth.mfa.totp import views as totp
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import language, views
from accounts.auth import views as auth_views
from accounts.auth.passwords import NEW_PASSWORDS, SIGN_INS
from accounts.auth.views import about_passwords, asks_password_again, members_only, takes_password
from accounts.guests import views as guest_views

# These stand in front of allauth's own routes of the same paths and names.
allauth_overrides = [
    path("signup/", NEW_PASSWORDS(takes_password(auth_views.SignUp.as_view()))),
    path("login/", SIGN_INS(takes_password(auth_views.SignIn.as_view()))),
    path("reauthenticate/", SIGN_INS(account.ReauthenticateView.as_view())),
    re_path(
        r"^reauthenticate/code/",
        RedirectView.as_view(pattern_name="account_reauthenticate", query_string=True),
    ),
    path("password/change/", NEW_PASSWORDS(about_passwords(account.PasswordChangeView.as_view()))),
    path("login/cancel/", auth_views.give_up_signing_in, name="cancel-login"),
    path("email/", RedirectView.as_view(pattern_name="settings")),
    path("password/reset/", about_passwords(auth_views.forgotten_password)),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        about_passwords(account.password_reset_from_key),
    ),
    path("password/set/", about_passwords(members_only(asks_password_again(account.password_set)))),
    path("2fa/", members_only(mfa.index)),
    path("2fa/totp/activate/", members_only(totp.activate_totp)),
]

urlpatterns = [
    path("accounts/", include(allauth_overrides)),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/2fa/", include("allauth.mfa.urls")),
    path("accounts/oidc/", include("accounts.auth.oidc.urls")),
    path("language/", language.switch_language, name="switch-language"),
    path("settings/", views.settings_page, name="settings"),
    path("settings/nickname/", views.change_nickname, name="change-nickname"),
    path("settings/email/", views.change_email, name="change-email"),
    path("settings/tokens/", views.issue_token, name="issue-token"),
    path("settings/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("settings/challenges/", views.choose_challengers, name="choose-challengers"),
    path("settings/bots/", views.create_bot, name="create-bot"),
    path("settings/bots/<int:bot_id>/token/", views.replace_bots_token, name="replace-bots-token"),
    path("settings/move/", guest_views.make_link, name="make-guest-link"),
    path("settings/players/<str:username>/link/", guest_views.make_players_link, name="make-players-link"),
    path("move/", guest_views.paste_link, name="paste-guest-link"),
    path("move/<slug:secret>/", guest_views.arrive, name="arrive"),
]
