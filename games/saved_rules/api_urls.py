from django.urls import path

from games.saved_rules import api

urlpatterns = [path("mixes/", api.mixes), path("mixes/<int:mix_id>/", api.delete)]
