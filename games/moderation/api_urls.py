from django.urls import path

from games.moderation import api

urlpatterns = [
    path("reports/", api.reports),
    path("sanctions/", api.sanctions),
    path("sanctions/<int:sanction_id>/acknowledge/", api.acknowledge),
    path("sanctions/<int:sanction_id>/appeal/", api.appeal),
    path("me/export/", api.export_data, name="export-data"),
]
