import re

import httpx
import pytest

from tests.support.processes import wait_until
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long


def test_no_link_in_a_mail_comes_from_the_requests_host(start, mail_server):
    site = start(EmbeddedSite(**mail_server.variables))
    site.web.stop()
    site.web.command[site.web.command.index("127.0.0.1")] = "0.0.0.0"
    site.web.start()
    with httpx.Client(base_url=site.url, headers={"Host": "forged.example"}, trust_env=False) as forger:

        def send(page, **fields):
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', forger.get(page).text)[1]
            forger.post(page, data={"csrfmiddlewaretoken": token, "email": "ale@example.org", **fields})

        send("/accounts/signup/", username="ale", password1="a half of mild", password2="a half of mild")
        send("/accounts/password/reset/")
        send("/settings/notifications/", mail="on", quiet_from="22:00", quiet_until="08:00")
    wait_until(lambda: len(mail_server.mails) == 2)
    links = [re.search(r"http://[^/]+", mail.get_content())[0] for mail in mail_server.mails]
    links.append(
        site.python(
            "from games.notifications.models import Preferences; result = Preferences.objects.get().origin"
        )
    )
    [origin] = set(links)
    assert f"{origin}/" in site.web.output  # one of the addresses that `serve` printed
