"""Apps, middleware, templates, the API and logging."""

from pathlib import Path

import django_stubs_ext

from config.settings import environment

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parents[2]

INSTALLED_APPS = [
    "frontend",
    "accounts",
    "config.site",
    "games.matches",
    "games.ratings",
    "games.chat",
    "games.analysis",
    "games.saved_rules",
    "games.lobby",
    "games.nights",
    "games.practice",
    "games.moderation",
    "games.staff",
    "games.notifications",
    "games.jobs",
    "games.operations",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "csp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.http.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "frontend.indexing.keep_tables_out_of_search",
    "config.i18n.times.use_readers_zone",
    "django.middleware.locale.LocaleMiddleware",
    "accounts.idempotency.idempotency_middleware",
    "accounts.auth.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.language.use_accounts_language",
    "accounts.guests.browsers.browser_id_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

# These run in this order when a match ends or is voided. See games/matches/endings.py.
MATCH_END_HANDLERS = [
    "games.lobby.matchmaking.REVIEW_TICKETS",
    "games.ratings.end_handler.UPDATE_RATINGS",
    "games.nights.end_handler.REVIEW_FIXTURES",
    "games.moderation.farming.LOOK_FOR_FARMING",
    "games.notifications.checks.TELL_RESULTS",
]

# These run in this order after a ban, a removal, a deletion or a guest's signing in.
# See accounts/user_events.py.
USER_HANDLERS = [
    "accounts.user_data.HANDLER",
    "games.moderation.user_data.HANDLER",
    "games.lobby.tickets.USER_HANDLER",
    "games.matches.user_data.HANDLER",
    "games.chat.blocking.USER_HANDLER",
    "games.nights.user_data.HANDLER",
    "games.ratings.profiles.USER_HANDLER",
    "games.saved_rules.saving.USER_HANDLER",
    "games.practice.solving.USER_HANDLER",
    "games.notifications.user_data.HANDLER",
]

CSRF_FAILURE_VIEW = "config.http.views.stale_form"

ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "games" / "rules"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.auth.views.sign_in_options",
            ],
            "builtins": ["django.templatetags.i18n"],
        },
    }
]

TIME_ZONE = "UTC"

# The build compiles each config/locale/*.po, and those are the site's languages. English must come first,
# since Django gives a browser that asks for another kind of English the first that it finds.
LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [BASE_DIR / "config" / "locale" / "compiled"]
_compiled = sorted(path.name.lower().replace("_", "-") for path in LOCALE_PATHS[0].glob("*/"))
LANGUAGES = [(code, code) for code in (LANGUAGE_CODE, *_compiled)]
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = 365 * 86400
LANGUAGE_COOKIE_SAMESITE = "Lax"

# Files are served from where they are installed, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/bundle/.+-[A-Z0-9]{8}\.\w+$"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.auth.authentication.BearerAuthentication",
        "accounts.guests.authentication.BrowserOrNewGuestAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.permissions.MayPlay"],
    "DEFAULT_PARSER_CLASSES": ["config.rest.parsing.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["config.rest.rendering.StructRenderer"],
    "DEFAULT_SCHEMA_CLASS": "config.rest.openapi.SchemaWithErrors",
    "EXCEPTION_HANDLER": "config.rest.errors.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Taproom",
    "DESCRIPTION": "Play pub games over HTTP. The socket at /ws/matches/ID/ sends the same frames.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "COMPONENT_SPLIT_REQUEST": True,
    # Without the stock hook, choices stay inline and no two "status" fields compete for a name.
    "POSTPROCESSING_HOOKS": ["games.matches.api.schema.add_games"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {"outages": {"()": "config.process.logs.OutagesInOneLine"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        **{
            package: {"level": "DEBUG" if environment.switch("TAPROOM_DEBUG", False) else "INFO"}
            for package in ("accounts", "config", "games")
        },
    },
}
