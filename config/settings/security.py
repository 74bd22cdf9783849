"""The secret key, hosts, TLS and the content security policy."""

from django.core.exceptions import ImproperlyConfigured

from config.settings import environment
from config.settings.site import TAPROOM_DATA

DEBUG = environment.switch("TAPROOM_DEBUG", False)
SECRET_KEY = environment.text("TAPROOM_SECRET_KEY") or environment.stored_secret(TAPROOM_DATA / "secret_key")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS: list[str] = []
TAPROOM_URL = ""

if _public := environment.url("TAPROOM_URL", "https", "http"):
    if not _public.hostname or _public.path.strip("/"):
        raise ImproperlyConfigured("TAPROOM_URL must be a host with no path, like https://games.example.org.")
    TAPROOM_URL = f"{_public.scheme}://{_public.netloc.lower()}"
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS.append(TAPROOM_URL)

_tls = TAPROOM_URL.startswith("https:")
if _tls and not environment.items("TAPROOM_PROXIES"):
    raise ImproperlyConfigured("TAPROOM_URL is https, so set TAPROOM_PROXIES to the TLS proxy's address.")

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _tls
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _tls
SECURE_HSTS_SECONDS = 365 * 86400 if _tls else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
# Browsers ignore this header, with a console error, on a plain LAN address.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _tls else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "font-src": ["'self'"],
        "connect-src": ["'self'"],
        "manifest-src": ["'self'"],
        "frame-src": ["'self'"],
        "frame-ancestors": ["'none'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
    }
}
