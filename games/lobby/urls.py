from django.urls import path

from games.lobby import views

urlpatterns = [path("ranked/", views.ranked, name="ranked")]
