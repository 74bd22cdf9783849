"""Reports, sanctions, appeals and players' own data. The admin pages for them are in `games.staff`."""
