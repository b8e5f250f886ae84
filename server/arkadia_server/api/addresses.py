"""This machine's addresses."""

import ipaddress

import ifaddr

# Bridges and tunnels, which a phone on the same Wi-Fi does not reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v",
            "tun", "utun", "wg", "tailscale", "bridge")  # fmt: skip


def lan_addresses() -> list[str]:
    """The addresses that other devices may reach this machine by, the likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private, each[1].packed[0] != 192))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]
