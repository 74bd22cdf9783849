from django.conf import settings
from django.urls import path

from accounts.auth.oidc import views

urlpatterns = [
    path("login/", views.sign_in, name="provider-sign-in"),
    # allauth looks this one up, by its name and its argument.
    path("callback/", views.callback, {"provider_id": settings.TAPROOM_OIDC_URL}, "openid_connect_callback"),
    path("signup/", views.sign_up, name="provider-sign-up"),
    path("confirm/", views.confirm, name="provider-confirm"),
    path("link/", views.link, name="provider-link"),
    path("unlink/", views.unlink, name="provider-unlink"),
]
