"""The secret key, hosts, TLS and the content security policy."""

from django.core.exceptions import ImproperlyConfigured

from config.settings import environment
from config.settings.site import TAPROOM_DATA, TAPROOM_PROXIES

DEBUG = environment.switch("TAPROOM_DEBUG", False)

_key, _key_file = environment.text("TAPROOM_SECRET_KEY"), TAPROOM_DATA / "secret_key"
SECRET_KEY = _key or environment.stored_secret(_key_file)
TAPROOM_SECRET_KEY_FILE = None if _key else _key_file
if len(SECRET_KEY) < 32:
    raise ImproperlyConfigured(
        f"{TAPROOM_SECRET_KEY_FILE or 'TAPROOM_SECRET_KEY'} must hold a key of 32 characters or more. "
        "`openssl rand -hex 32` makes one."
    )

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS: list[str] = []
TAPROOM_URL = ""

if _public := environment.url("TAPROOM_URL", "https", "http"):
    if not _public.hostname or _public.path.strip("/") or _public.username or _public.query:
        raise ImproperlyConfigured("TAPROOM_URL must be a host with no path, like https://games.example.org.")
    # The host is written as a browser writes an origin: in lower case, and without the default port.
    _host = _public.netloc.lower().removesuffix(":443" if _public.scheme == "https" else ":80")
    TAPROOM_URL = f"{_public.scheme}://{_host}"
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS.append(TAPROOM_URL)

# Compose cannot read a port out of an address, so it says which one it has published besides 80.
if (_published := environment.text("TAPROOM_PUBLISHED_PORT")) and _public:
    _port = _public.port or (443 if _public.scheme == "https" else 80)
    if str(_port) not in ("80", _published):
        raise ImproperlyConfigured(
            f"TAPROOM_URL has port {_port}, but Compose publishes {_published}. "
            f"Set TAPROOM_PUBLISHED_PORT={_port} in .env."
        )

_tls = TAPROOM_URL.startswith("https:")
if _tls and not TAPROOM_PROXIES:
    raise ImproperlyConfigured("TAPROOM_URL is https, so set TAPROOM_PROXIES to the TLS proxy's address.")

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _tls
# These two also affect the host's other sites, and browsers remember them for a year or more.
SECURE_HSTS_PRELOAD = environment.switch("TAPROOM_HSTS_PRELOAD", False)
SECURE_HSTS_INCLUDE_SUBDOMAINS = environment.switch("TAPROOM_HSTS_SUBDOMAINS", SECURE_HSTS_PRELOAD)
if SECURE_HSTS_PRELOAD and not SECURE_HSTS_INCLUDE_SUBDOMAINS:
    raise ImproperlyConfigured("TAPROOM_HSTS_PRELOAD needs TAPROOM_HSTS_SUBDOMAINS, which is off.")
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # these checks ask for the two settings above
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
        "worker-src": ["'self'"],
        "frame-src": ["'self'"],
        "frame-ancestors": ["'none'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
    }
}
