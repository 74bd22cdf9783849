from django.urls import path

from games.notifications import api
from games.notifications.delivery import api as push

urlpatterns = [
    path("calls/", api.calls),
    path("calls/<slug:call_id>/dismiss/", api.dismiss),
    path("notifications/", api.notifications),
    path("notifications/read/", api.read),
    path("push/subscriptions/", push.push_subscriptions),
    path("push/subscriptions/this-browser/", push.renew),
    path("push/subscriptions/<int:subscription_id>/", push.unsubscribe),
]
