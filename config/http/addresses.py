"""The address at which other people reach this site."""

from contextlib import suppress
from ipaddress import IPv4Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# These adapters belong to containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "tun", "utun", "wg", "tailscale")


def network_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with the likeliest for a nearby phone to reach first."""
    found = [
        (adapter.name.startswith(_VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return [address for *_, address in sorted(found)]


def with_mapped_forms(networks: list[str]) -> list[str]:
    """Return the networks, and the IPv6 form of each IPv4 one.

    A server that listens on `::` sees the IPv4 peer 127.0.0.1 as ::ffff:127.0.0.1.
    """
    parsed = [ip_network(each) for each in networks if each != "*"]
    old = [each for each in parsed if each.version == 4]
    return networks + [f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in old]


def is_loopback(url: str) -> bool:
    """Return whether the URL points to the local machine, so that it is useless to anyone else."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def site_origin() -> str:
    """Return the scheme and host for links in mail. They never come from a request, which can be forged.

    The result is empty in a worker or a command, unless TAPROOM_URL is set.
    """
    if settings.TAPROOM_NETWORK_PORT and (addresses := network_addresses()):
        return f"http://{addresses[0]}:{settings.TAPROOM_NETWORK_PORT}"
    return str(settings.TAPROOM_URL or settings.TAPROOM_LOCAL_URL)


def shared_origin(request: HttpRequest) -> str:
    """Return the scheme and host for a link that a page shows for its reader to share."""
    if settings.TAPROOM_URL:
        return str(settings.TAPROOM_URL)
    own = f"{request.scheme}://{request.get_host()}"
    return site_origin() if settings.TAPROOM_NETWORK_PORT and is_loopback(own) else own
