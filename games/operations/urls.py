from django.urls import path

from games.operations import views

urlpatterns = [path("healthz", views.healthz, name="healthz"), path("metrics", views.metrics, name="metrics")]
