"""Where the server listens, and what others call it."""

from __future__ import annotations

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass

import psutil

from boardwright.diagnostics import WrongUse, error

USUAL_PORT = 8765
_ALLOWED = re.compile(r"(https?://)?([\w.-]+)(?::[0-9]{1,5})?/?", re.ASCII)


@dataclass(frozen=True)
class Address:
    """`own` is for a browser on this machine, and `shared` for those on others, if any can come.
    `names` are the host names that it answers to, besides `localhost`. It `is_open` if it
    listens on more than loopback."""

    own: str
    shared: str
    names: tuple[str, ...]
    is_open: bool


def listen(host: str, port: int | None, last_port: int) -> socket.socket:
    """Unless a port is named, the one that was last used is tried first, so that old links work."""
    ports = [port] if port else [last_port or (USUAL_PORT if port is None else 0), 0]
    for wanted in ports:
        try:
            family, _, _, _, place = socket.getaddrinfo(host, wanted, type=socket.SOCK_STREAM)[0]
            listener = socket.create_server(place, family=family)
            # Its connections inherit this. Without it, a second message waits for up to 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except (OSError, UnicodeError) as problem:
            fault = problem
    is_taken = getattr(fault, "errno", None) == errno.EADDRINUSE
    reason = "another program has it" if is_taken else getattr(fault, "strerror", None) or fault
    message = f"cannot listen on `{host}`, port {wanted}: {reason}"
    hint = "name an address of this machine with `--host`, and a free port with `--port`"
    raise error("cannot-listen", message, hint=hint)


def address_of(host: str, bound: str, port: int, allowed: tuple[str, ...]) -> Address:
    """`host` is what the user named, and `bound` the address that it stood for. The `allowed`
    are further names, or whole addresses, of which the first is then the one to share."""
    place, own, shared, names = ipaddress.ip_address(bound), _url(host, port), "", [host]
    if not place.is_loopback:
        machine, shared = socket.gethostname(), own
        names += [machine, f"{machine.partition('.')[0]}.local"]
    if place.is_unspecified:
        own = _url("127.0.0.1" if place.version == 4 else "::1", port)
        shared = _url(_on_the_network(place.version) or socket.gethostname(), port)
    for entry in reversed(allowed):
        if not (parts := _ALLOWED.fullmatch(entry)):
            raise WrongUse(f"give --allow-host a name or `https://NAME`, not `{entry}`")
        names.append(parts[2])
        shared = entry.rstrip("/") if parts[1] else shared
    return Address(own, shared, tuple(names), is_open=not place.is_loopback)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _on_the_network(version: int) -> str | None:
    """A home network's address, rather than one that containers have among themselves."""
    family, states = socket.AF_INET if version == 4 else socket.AF_INET6, psutil.net_if_stats()
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == family and name in states and states[name].isup
    ]
    usable = [str(place) for place in found if not (place.is_loopback or place.is_link_local)]
    return min(usable, key=lambda x: (not x.startswith("192.168."), x[:4] == "172."), default=None)
