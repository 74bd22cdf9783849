from django.urls import path

from games.moderation import views

urlpatterns = [
    path("standing/", views.standing, name="standing"),
    path("standing/<int:sanction_id>/acknowledge/", views.acknowledge, name="acknowledge"),
    path("standing/<int:sanction_id>/appeal/", views.appeal, name="appeal"),
    path("settings/unblock/<str:username>/", views.unblock, name="unblock"),
    path("settings/delete/", views.delete_account, name="delete-account"),
    path("settings/bots/<int:bot_id>/delete/", views.delete_bot, name="delete-bot"),
    path("settings/players/<str:username>/delete/", views.delete_player, name="delete-player"),
]
