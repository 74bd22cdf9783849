"""The admin site and its pages, in the order of the menu. docs/admin.md explains how to add one."""

from accounts.models import Sanction, User
from config.site.models import Invitation, Page, Site
from games.matches.models import Match
from games.moderation.models import Appeal, AuditEntry, Case
from games.nights.models import Club, Night, Scorecard, Tournament
from games.staff.admin.audit_log import AuditEntryAdmin
from games.staff.admin.cases import CaseAdmin
from games.staff.admin.matches import MatchAdmin
from games.staff.admin.nights import ClubAdmin, NightAdmin, TournamentAdmin
from games.staff.admin.players import PlayerAdmin
from games.staff.admin.sanctions import AppealAdmin, SanctionAdmin
from games.staff.admin.scorecards import ScorecardAdmin
from games.staff.admin.site_pages import InvitationAdmin, PageAdmin, SiteAdmin
from games.staff.admin.sites import StaffSite

site = StaffSite()
site.register(Case, CaseAdmin)
site.register(Appeal, AppealAdmin)
site.register(Match, MatchAdmin)
site.register(User, PlayerAdmin)
site.register(Sanction, SanctionAdmin)
site.register(AuditEntry, AuditEntryAdmin)
site.register(Night, NightAdmin)
site.register(Club, ClubAdmin)
site.register(Tournament, TournamentAdmin)
site.register(Scorecard, ScorecardAdmin)
site.register(Site, SiteAdmin)
site.register(Page, PageAdmin)
site.register(Invitation, InvitationAdmin)
