"""Settings, all from the environment. docs/settings.md lists the variables."""

from config.settings.accounts import *  # noqa: F403
from config.settings.core import *  # noqa: F403
from config.settings.security import *  # noqa: F403
from config.settings.services import *  # noqa: F403
from config.settings.site import *  # noqa: F403
