"""Which proxy a client's request or a webhook's post goes through, by the environment."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from yarl import URL

from tussle.protocol.addresses import is_loopback


def proxy_for(url: URL) -> str | None:
    """A proxy's loopback is not ours. An ALL_PROXY that speaks SOCKS is meant for others."""
    proxies, host = getproxies_environment(), url.raw_host or ""
    if (
        is_loopback(host)
        or proxy_bypass_environment(f"{host}:{url.port}", proxies)
        or any(_is_within(host, each) for each in proxies.get("no", "").split(","))
    ):
        return None
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or (url.scheme not in proxies and proxy.startswith("socks")):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _is_within(host: str, network: str) -> bool:
    with suppress(ValueError):
        return ip_address(host) in ip_network(network.strip(" []"), strict=False)
    return False
