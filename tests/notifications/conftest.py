import pytest
from allauth.account.models import EmailAddress

from games.notifications.models import Preferences
from tests.support.cast import api_for


@pytest.fixture
def subscribe(push_service, settings, monkeypatch):
    """`subscribe(user)` is a phone of theirs at the stand-in."""
    settings.TAPROOM_PUSH_SERVICES = [push_service.origin]
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def subscribe(user, service=push_service):
        phone = service.phone()
        assert api_for(user).post("/api/v1/push/subscriptions/", phone.subscription).status_code == 201
        return phone

    return subscribe


@pytest.fixture
def ask_for_mail(mail_server, settings):
    settings.TAPROOM_SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "taproom@example.org"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port

    def ask_for_mail(user, verified=True, **choices):
        user.email = f"{user.username}@example.org"
        user.save()
        EmailAddress.objects.create(user=user, email=user.email, verified=verified)
        chosen = {"mail": True, "origin": "https://pub.example.org", **choices}
        Preferences.objects.update_or_create(user=user, defaults=chosen)

    return ask_for_mail
