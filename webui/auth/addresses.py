"""This computer's addresses on home networks."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

_VPN = re.compile(r"tun|tap|wg|zt|tailscale|zerotier|vpn|ppp|ipsec|anyconnect|pangp|forti", re.IGNORECASE)
# Windows' own hotspot is a "Wi-Fi Direct Virtual Adapter".
_VIRTUAL_MACHINE = re.compile(r"docker|br-|veth|virbr|lxc|vmnet|vbox|vmware|(?<!Direct )virtual", re.IGNORECASE)
_BEYOND_THE_ROUTER = "192.0.2.1"  # reserved for documentation, so only the default route leads to it
_MOST_ADDRESSES = 4


def home_addresses() -> list[str]:
    """Return the addresses that a phone may reach, the default route's first. None is reachable from the internet.

    A virtual machine's adapter counts only if it has the default route, as Hyper-V's switch on the real network does.
    """
    adapter_of = {
        str(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 and _is_home(IPv4Address(each.ip)) and not _VPN.search(adapter.nice_name)
    }
    routed = _default_route_address() if adapter_of else None
    real = [address for address, name in adapter_of.items() if address == routed or not _VIRTUAL_MACHINE.search(name)]

    def unlikeliness(address: str) -> tuple[bool, bool, bool, str]:
        is_gateway = address.endswith(".1")  # of a network that this computer made itself
        return address != routed, is_gateway, not address.startswith("192.168."), address

    return sorted(real, key=unlikeliness)[:_MOST_ADDRESSES]


def _is_home(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)


def _default_route_address() -> str | None:
    """Return our address on the default route. Connecting a datagram socket only looks it up: nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect((_BEYOND_THE_ROUTER, 9))
        return str(probe.getsockname()[0])
    return None
