from django.urls import path

from games.notifications import api, inbox_api as inbox
from games.notifications.delivery import api as away

urlpatterns = [
    path("calls/", api.calls),
    path("calls/<slug:call_id>/dismiss/", api.dismiss),
    path("notifications/", inbox.notifications),
    path("notifications/read/", inbox.read),
    path("push/subscriptions/", away.push_subscriptions),
    path("push/subscriptions/this-browser/", away.renew),
    path("push/subscriptions/<int:subscription_id>/", away.unsubscribe),
]
