from django.urls import path

from games.notifications import views

urlpatterns = [
    path("inbox/", views.inbox_page, name="inbox"),
    path("settings/notifications/", views.preferences, name="notification-settings"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
