"""Lists the texts of Django and allauth that appear on our pages, so that our catalogue translates them.

Our catalogue takes priority over theirs, so one file holds a whole language in one tone of voice. Each text
must match the library's exactly.
"""

from django.utils.translation import gettext_noop as N_

WORDS = (
    N_("Username"),
    N_("Password"),
    N_("Password (again)"),
    N_("Current Password"),
    N_("New Password"),
    N_("New Password (again)"),
    N_("Email"),
    N_("Email (optional)"),
    N_("Email address"),
    N_("Code"),
    N_("Authenticator code"),
    N_("Use your password"),
    N_("Use authenticator app or code"),
    N_("This field is required."),
    N_("Enter a valid email address."),
    N_("You must type the same password each time."),
    N_("Please type your current password."),
    N_("Incorrect password."),
    N_("Incorrect code."),
    N_("This password is too common."),
    N_("Password successfully changed."),
    N_("Password successfully set."),
    N_("You have signed out."),
    N_("You have confirmed %(email)s."),
    N_("Authenticator app activated."),
    N_("Authenticator app deactivated."),
    N_("A new set of recovery codes has been generated."),
)
