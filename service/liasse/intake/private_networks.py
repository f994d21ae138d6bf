"""Which addresses the server may connect to."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Special ranges that some versions of Python call global. The last two tunnel to IPv4.
_SPECIAL = [
    ip_network(each)
    for each in ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20", "2001::/23", "2002::/16")
]


def _unwrapped(written: str) -> IPv4Address | IPv6Address:
    address = ip_address(written)
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address


def is_public(written: str) -> bool:
    address = _unwrapped(written)
    is_unicast = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return is_unicast and address.is_global and not any(address in each for each in _SPECIAL)


def is_allowed(host: str, port: int, address: str, allow_hosts: str) -> bool:
    """`allow_hosts` lists names, `name:port`s, addresses and networks, parted by commas."""
    for entry in allow_hosts.lower().replace(",", " ").split():
        if entry.replace("[", "").replace("]", "") in {host, f"{host}:{port}"}:
            return True
        with suppress(ValueError):
            if _unwrapped(address) in ip_network(entry, strict=False):
                return True
    return is_public(address)
