from django.urls import path

from games.calls import api

urlpatterns = [path("calls/", api.calls), path("calls/<slug:call_id>/dismiss/", api.dismiss)]
