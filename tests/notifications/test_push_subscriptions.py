import pytest

from accounts.guests.browsers import hand_over
from accounts.guests.users import create_guest
from games.notifications.delivery.services import service_of
from games.notifications.models import Subscription
from tests.notifications.inboxes import deliver, finish_turn, slow_match
from tests.support.cast import (
    api_for,
    browser_for,
    challenge,
    refusal,
)
from tests.support.forms import Visitor

ROUTE = "/api/v1/push/subscriptions/"


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:def",
        "https://FCM.googleapis.com:443/wp/abc",
        "https://jmt17.google.com/fcm/send/abc:def",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA",
    ],
)
def test_the_browsers_own_services_are_allowed(endpoint):
    assert service_of(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://example.org\\@fcm.googleapis.com/x",
        "https://example.org/.push.apple.com/x",
        "https://example.org#.push.apple.com/x",
        "https://notpush.apple.com/x",
        "https://fcmXgoogleapis.com/x",
        "https://web.push.apple.com/x\r\nHost: example.org",
        "https://update\u017f.push.services.mozilla.com/x",
        "https://localhost/x",
        "nonsense",
    ],
)
def test_any_other_address_is_refused(host, push_service, endpoint):
    answer = api_for(host).post(ROUTE, push_service.phone().subscription | {"endpoint": endpoint})
    assert refusal(answer) == (422, "endpoint_not_allowed")


def test_the_host_can_allow_more(settings):
    settings.TAPROOM_PUSH_SERVICES = ["*.example.org", "push.example.com:8443"]
    allowed = ["https://a.b.example.org/x", "https://push.example.com:8443/x"]
    assert all(map(service_of, allowed))
    assert not any(
        map(service_of, ["https://example.org/x", "http://a.example.org/x", "https://push.example.com/x"])
    )


@pytest.mark.parametrize(
    "keys", [{"auth": "short"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "ü"}, {"auth": None}]
)
def test_bad_keys_are_refused_at_once(host, subscribe, push_service, keys):
    sent = push_service.phone().subscription
    assert api_for(host).post(ROUTE, sent | {"keys": sent["keys"] | keys}).status_code == 400


def test_a_browser_takes_one_persons_pushes_and_a_person_has_ten_browsers(host, visitor, subscribe):
    phones = [subscribe(host) for _ in range(11)]
    for user in (host, visitor, visitor):
        api_for(user).post(ROUTE, phones[-1].subscription)
    listed = api_for(host).get(ROUTE).json()["results"]
    assert [each["endpoint"] for each in listed] == [phone.subscription["endpoint"] for phone in phones[1:-1]]
    for user, left in ((visitor, 10), (host, 9), (host, 9)):
        assert api_for(user).delete(f"{ROUTE}{listed[0]['id']}/").status_code == 204
        assert Subscription.objects.count() == left


def test_signing_out_ends_this_browsers_pushes_and_a_new_password_the_others(host, subscribe, push_service):
    host.set_password("a pint of the usual")
    host.save()
    subscribe(host)
    browser, own = browser_for(host), push_service.phone().subscription
    browser.post(ROUTE, own, content_type="application/json")
    new = {"oldpassword": "a pint of the usual", "password1": "half a bitter", "password2": "half a bitter"}
    browser.post("/accounts/password/change/", new)
    assert list(host.subscriptions.values_list("endpoint", flat=True)) == [own["endpoint"]]
    other = subscribe(host)
    browser.post("/accounts/logout/")
    assert list(host.subscriptions.values_list("endpoint", flat=True)) == [other.subscription["endpoint"]]


def test_a_guests_pushes_follow_their_seats_into_an_account(host, visitor, subscribe):
    guest = create_guest("Ann")
    phone = subscribe(guest)
    match_id, mover, _ = slow_match(guest, visitor)
    if mover != guest:
        finish_turn(match_id)
    deliver()
    before = len(phone.pushes)
    hand_over(guest, host)
    deliver()
    assert (phone.kinds[before:], guest.notifications.count()) == (["your_turn"], 0)


def test_a_browser_renews_a_subscription_that_lapsed_but_not_one_that_was_turned_off(
    host, visitor, subscribe, push_service
):
    browser, (old, new) = Visitor(visitor), (push_service.phone() for _ in range(2))

    def renew(phone):
        return browser.put(f"{ROUTE}this-browser/", phone.subscription, content_type="application/json")

    assert refusal(renew(old)) == (409, "push_off")
    browser.api("push/subscriptions/", **old.subscription)
    push_service.answers = [410]
    for clock in (40, 50):
        challenge(host, visitor, clock=clock)
        deliver()
    state = browser.get(ROUTE).json()
    assert (state["results"], state["this_browser"]) == ([], old.subscription["endpoint"])
    assert len(push_service.asked) == 1

    renewed = renew(new).json()["id"]
    challenge(host, visitor)
    deliver()
    assert (new.kinds, visitor.subscriptions.count()) == (["challenge"], 1)
    api_for(visitor).delete(f"{ROUTE}{renewed}/")
    assert (browser.get(ROUTE).json()["this_browser"], renew(new).status_code) == (None, 409)
