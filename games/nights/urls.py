from django.urls import path, re_path

from games.nights import views

urlpatterns = [
    path("nights/", views.index, name="nights"),
    path("nights/new/", views.new_night, name="new-night"),
    path("pad/", views.new_pad, name="new-pad"),
    path("tv/", views.tv, name="tv"),
    path("n/<match_id:night_id>/", views.night, name="night"),
    path("n/<match_id:night_id>/screen/", views.screen, name="night-screen"),
    path("n/<match_id:night_id>/card/<match_id:card_id>/", views.scorecard, name="scorecard"),
    path("n/<match_id:night_id>/qr.svg", views.night_code),
    path("n/<match_id:night_id>/standings.csv", views.night_csv),
    path("c/<match_id:club_id>/", views.club, name="club"),
    path("c/<match_id:club_id>/qr.svg", views.club_code, name="club-qr"),
    path("c/<match_id:club_id>/standings.csv", views.club_csv, name="club-csv"),
    re_path(r"^(?P<kind>[ncNC])/(?P<rest>[\s\S]*)$", views.mangled_link),
]
