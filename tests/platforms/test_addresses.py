"""Which address the pairing code shows, on computers with several. The adapters and the routing table are fakes."""

import errno
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from webui.auth import addresses

LINUX = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "100.64.0.9",
    "usb0": "172.20.10.2",
    "en1": "169.254.1.1",
    "wlan0": "192.168.1.5",
}
MAC_WITH_A_VM = {"bridge100": "192.168.64.1", "en0": "10.0.0.23", "utun4": "10.8.0.2"}
WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter": "172.29.0.1",
    "Hyper-V Virtual Ethernet Adapter #2": "10.0.0.7",
    "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
    "PANGP Virtual Ethernet Adapter": "10.200.3.4",
}


@pytest.mark.parametrize(
    ("adapters", "routed", "offered"),
    [
        (LINUX, None, ["192.168.1.5", "172.20.10.2"]),
        (LINUX, "100.64.0.9", ["192.168.1.5", "172.20.10.2"]),
        (LINUX, "172.20.10.2", ["172.20.10.2", "192.168.1.5"]),
        (MAC_WITH_A_VM, "10.0.0.23", ["10.0.0.23", "192.168.64.1"]),
        (MAC_WITH_A_VM, "10.8.0.2", ["10.0.0.23", "192.168.64.1"]),
        (WINDOWS, "10.0.0.7", ["10.0.0.7", "192.168.137.1"]),
        (WINDOWS, "10.200.3.4", ["192.168.137.1"]),
    ],
    ids=["no route", "public route", "tethered", "a VM", "a VPN has the route", "Hyper-V's switch", "a firm's VPN"],
)
def test_only_home_addresses_are_offered_and_the_default_routes_comes_first(monkeypatch, adapters, routed, offered):
    listed = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for name, ip in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    monkeypatch.setattr(addresses, "socket", sockets := MagicMock())
    probe = sockets.socket.return_value.__enter__.return_value
    probe.connect.side_effect = None if routed else OSError(errno.ENETUNREACH, "Network is unreachable")
    probe.getsockname.return_value = routed, 50000
    assert addresses.home_addresses() == offered
    assert [call[0] for call in probe.method_calls if call[0].startswith("send")] == []
