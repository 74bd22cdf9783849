"""Sessions for users. A site's own Python imports this, so it needs none of the tests' libraries."""

from django.test import Client


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value
