"""Settings for signing up, signing in and sending mail."""

import environ
from django.core.exceptions import ImproperlyConfigured

from config.settings import environment, site

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backend.Backend"]
PASSWORD_HASHERS = ["accounts.auth.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 24 * 3600
# A guest is known only by the session cookie, so the cookie lasts a long time after its last use.
SESSION_COOKIE_AGE = 90 * 86400
SESSION_ENGINE = "accounts.auth.sessions"

_mail = environment.url("TAPROOM_EMAIL_URL", "smtp+tls", "smtp+ssl", "smtp")
TAPROOM_SENDS_MAIL = _mail is not None
DEFAULT_FROM_EMAIL = environment.text("TAPROOM_EMAIL_FROM")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
if _mail:
    if not _mail.hostname or "@" not in DEFAULT_FROM_EMAIL:
        raise ImproperlyConfigured(
            "Mail needs a host in TAPROOM_EMAIL_URL, and a sender in TAPROOM_EMAIL_FROM."
        )
    globals().update(environ.Env.email_url_config(_mail.geturl()))
    EMAIL_BACKEND = "accounts.auth.mail.EmailBackend"
    EMAIL_PORT = _mail.port or {"smtp+tls": 587, "smtp+ssl": 465, "smtp": 25}[_mail.scheme]

ACCOUNT_ADAPTER = "accounts.auth.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.auth.forms.SignUpForm",
    "change_password": "accounts.auth.forms.ChangePasswordForm",
    "reset_password": "accounts.auth.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.auth.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# A guest is signed in too, and must still reach these pages.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_EMAIL_VERIFICATION = "optional" if TAPROOM_SENDS_MAIL else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Nobody signs in by mail address. Accounts may share one, so no form reveals whether an address is known.
ACCOUNT_UNIQUE_EMAIL = False
# Everyone in a pub shares one IP address, so the tight limit is on the username.
ACCOUNT_RATE_LIMITS = site.TAPROOM_RATE_LIMITS and {
    "signup": "400/10m/ip",
    "login": "300/m/ip",
    "login_failed": "200/5m/ip,5/5m/key",
    "reset_password": "100/10m/ip,3/10m/key",
    "reset_password_from_key": "100/m/ip",
}

_provider = environment.url("TAPROOM_OIDC_URL", "https", "http")
_client = {
    "client_id": environment.text("TAPROOM_OIDC_CLIENT_ID"),
    "secret": environment.text("TAPROOM_OIDC_CLIENT_SECRET"),
}
# Linked accounts are stored under this address, so that one provider's user ids cannot pass for another's.
TAPROOM_OIDC_URL = environment.text("TAPROOM_OIDC_URL").partition("/.well-known/")[0].rstrip("/")
TAPROOM_OIDC_NAME = environment.text("TAPROOM_OIDC_NAME", (_provider and _provider.hostname) or "")
TAPROOM_PASSWORDS = environment.switch("TAPROOM_PASSWORDS", True)
if bool(_provider) != bool(_client["client_id"]) or (_client["secret"] and not _provider):
    raise ImproperlyConfigured(
        "Signing in by OpenID Connect needs TAPROOM_OIDC_URL and TAPROOM_OIDC_CLIENT_ID."
    )
if _provider and (not _provider.hostname or len(TAPROOM_OIDC_URL) > 200):
    raise ImproperlyConfigured("TAPROOM_OIDC_URL must be an issuer's address of at most 200 characters.")
if _provider and _provider.scheme == "http" and _provider.hostname not in ("localhost", "127.0.0.1", "::1"):
    raise ImproperlyConfigured("TAPROOM_OIDC_URL must start with https://, unless it is on this machine.")
if not (TAPROOM_PASSWORDS or _provider):
    raise ImproperlyConfigured("With TAPROOM_PASSWORDS off nobody could sign in. Set TAPROOM_OIDC_URL too.")

SOCIALACCOUNT_ADAPTER = "accounts.auth.oidc.adapter.ProviderAdapter"
SOCIALACCOUNT_EMAIL_VERIFICATION = "none"  # the sign-up form already handles verification
_app = {"provider_id": TAPROOM_OIDC_URL, "settings": {"server_url": TAPROOM_OIDC_URL}, **_client}
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {"OAUTH_PKCE_ENABLED": True, "APPS": [_app] if _provider else []}
}

MFA_ADAPTER = "accounts.auth.adapter.SecondFactorAdapter"
MFA_FORMS = {"activate_totp": "accounts.auth.forms.ActivateTOTPForm"}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True
