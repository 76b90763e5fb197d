"""This computer's addresses on home networks."""

import re
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|lxc|vmnet|vbox|virtual|vmware|u?tun|tap|wg|zt|tailscale|vpn", re.IGNORECASE
)
_MOST = 4


def home_addresses() -> list[str]:
    """The likeliest first. An address that the internet could reach is never among them."""
    found = []
    for adapter in ifaddr.get_adapters():
        # Windows' own hotspot is a "Wi-Fi Direct Virtual Adapter".
        if not _VIRTUAL.search(adapter.nice_name) or "Wi-Fi" in adapter.nice_name:
            found += [IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4]
    home = {str(each) for each in found if each.is_private and not (each.is_loopback or each.is_link_local)}
    return sorted(home, key=lambda address: (not address.startswith("192.168."), address))[:_MOST]
