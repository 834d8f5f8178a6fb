"""Where the server can be reached, and which names it answers to."""

import ipaddress
import re
import socket
import time
from urllib.parse import urlsplit

import ifaddr

from rulelang import RuleLangError
from rulelang.wording import quoted

_ANY = ("0.0.0.0", "::", "")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Phones are seldom on the far side of a VPN, or of a bridge to virtual machines or containers.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|tailscale|zt|ham|ppp|ipsec|nordlynx)"
    r"|^(docker|podman|cni|flannel|br-|bridge|veth|(vir|lxc|lxd|incus|mpqemu)br|vboxnet|vme?net|vnic)"
    r"|vpn|virtual|vmware|wireguard|zerotier|tap-|host-only"
)
# As Linux, a Mac laptop and Windows name it.
_WIFI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11")
_FRESH = 5.0


def interfaces() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the Wi-Fi's first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        kind = bool(_VIRTUAL.search(name)), not _WIFI.search(name)
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and not (ip := ipaddress.ip_address(entry.ip)).is_loopback:
                is_home = entry.ip.startswith("192.168.")
                found.append((ip.is_link_local, kind, not is_home, entry.ip))
    return list(dict.fromkeys(entry[-1] for entry in sorted(found)))


def public_origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    is_bare = parts.path in ("", "/") and not (parts.query or parts.username)
    if parts.scheme not in ("http", "https") or not parts.hostname or not is_bare:
        raise RuleLangError(
            f"The public URL is a scheme and a host with no path, such as https://cards.example, "
            f"and not {quoted(url)}."
        )
    usual = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{_bracketed(parts.hostname)}{'' if usual else f':{port}'}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


class Addresses:
    def __init__(self, host: str, port: int, public: str | None) -> None:
        self._host, self._port, self.public = host, port, public
        self._listed: tuple[float, list[str]] = (-_FRESH, [])

    def _hosts(self) -> list[str]:
        """Listed again now and then, because a laptop may join a hotspot while it serves."""
        if self._host not in _ANY:
            return [self._host]
        if time.monotonic() - self._listed[0] > _FRESH:
            self._listed = time.monotonic(), interfaces() or ["127.0.0.1"]
        return self._listed[1]

    def _origin(self, host: str) -> str:
        return f"http://{_bracketed(host)}:{self._port}"

    @property
    def own(self) -> str:
        return self._origin("127.0.0.1" if self._host in _ANY else self._host)

    @property
    def is_reachable(self) -> bool:
        return bool(self.public) or not all(
            h in _LOOPBACK or h.startswith("127.") for h in self._hosts()
        )

    def origins(self) -> list[str]:
        """Every address to offer, the likeliest first."""
        return [*filter(None, [self.public]), *map(self._origin, self._hosts())]

    def allows(self, host_header: str) -> bool:
        """A page of another site can point its own name at this machine, so names are checked."""
        try:
            name = urlsplit(f"//{host_header}").hostname
        except ValueError:
            return False
        own = socket.gethostname().lower().removesuffix(".local")
        public = urlsplit(self.public or "").hostname
        known = (*_LOOPBACK, own, f"{own}.local", public, self._host.lower(), *self._hosts())
        return name is not None and name in known
