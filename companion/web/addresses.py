"""Where a phone can reach this computer, and what to try when it cannot. No packet is sent to find out."""

import os
import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from companion.store import Store

LOOPBACK = "127.0.0.1"
_SETTING = "phone-address"

FIREWALL = "If this computer asks whether Python may accept connections, choose Allow."
NO_NETWORK = "No phone can reach this address. Join the Wi-Fi, and choose its address."
WHAT_TO_CHECK = (
    "Same Wi-Fi on both? A guest or school network may keep them apart: use the phone's hotspot.",
    "Let Python through the firewall. Windows must call this network private.",
    "Turn off any VPN, or try another address.",
)

_VIRTUAL = re.compile(
    r"^(docker|veth|br-|bridge|virbr|vmnet|vbox|tun|tap|utun|wg|zt|tailscale|awdl|llw|ppp)|virtual|vmware|vpn|hyper-v",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless", re.IGNORECASE)
_AT_HOME = IPv4Network("192.168.0.0/16")


@dataclass(frozen=True)
class Address:
    host: str
    interface: str


def addresses() -> list[Address]:
    """The likeliest first. One that the whole internet can reach comes after loopback, so it is never the default."""
    if only := os.environ.get("GARBAGE_HOST"):
        return [Address(only, "set by GARBAGE_HOST")]
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_link_local or IPv4Address(ip.ip).is_loopback)
    ]
    return sorted([*found, Address(LOOPBACK, "this computer only")], key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, name = IPv4Address(address.host), address.interface
    return ip.is_global, ip.is_loopback, bool(_VIRTUAL.search(name)), not _WIRELESS.search(name), ip not in _AT_HOME


def usual_address(store: Store) -> Address:
    """The one that was last chosen, while this computer still has it."""
    found, chosen = addresses(), store.setting(_SETTING)
    return next((address for address in found if address.host == chosen), found[0])


def prefer_address(store: Store, host: str) -> None:
    store.set_setting(_SETTING, host)
