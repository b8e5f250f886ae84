"""What the terminal shows once the server is ready."""

import contextlib
import socket
import sys
from typing import TYPE_CHECKING

from arkadia_client.proxies import is_loopback
from arkadia_server.api.addresses import lan_addresses
from arkadia_server.api.call import seat_link
from arkadia_server.config import Config

if TYPE_CHECKING:
    from arkadia_server.demo import Demo

ROLES = {"gm": "GM", "player": "Player", "display": "Display"}


class Addresses:
    """How this machine, and then other devices, reach a bound socket."""

    def __init__(self, config: Config, listener: socket.socket) -> None:
        bound, self._port = listener.getsockname()[:2]
        everywhere = bound in ("0.0.0.0", "::")
        self.lan = lan_addresses() if everywhere else [] if is_loopback(bound) else [bound]
        public = config.public_url.rstrip("/") if config.public_url else None
        self.local = public or self.origin("127.0.0.1" if everywhere else bound)
        self.shared = public or (self.origin(self.lan[0]) if self.lan else self.local)

    def origin(self, host: str) -> str:
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"


def print_banner(
    config: Config, addresses: Addresses, host_key: str, demo: "Demo | None", only_saved: int
) -> None:
    """`only_saved` counts the campaigns in the backups folder, if the store has none."""
    if config.host_key:  # the operator knows it, and output is often collected
        print(f"Arkadia is ready. The host's page:\n\n    {addresses.local}/\n")
        print("Give it your ARKADIA_HOST_KEY. The host's link is that address, # and the key.")
    else:
        print(f"Arkadia is ready. The host's link:\n\n    {addresses.local}/#{host_key}\n")
    print("Records are kept in " + ("PostgreSQL." if config.database else f"{config.data}"))
    if config.backups_folder:
        print(f"Automatic backups go to {config.backups_folder}")
    else:
        print("Automatic backups are off. To turn them on, set ARKADIA_BACKUPS to a folder.")
    if only_saved:
        held = "1 campaign" if only_saved == 1 else f"{only_saved} campaigns"
        option = "--database" if config.database else "--data"
        print(f"\nThis store is empty, but the backups folder holds {held}. If your data is")
        print(f"elsewhere, stop and start again with {option}. If it is lost, restore it from the")
        print("host's page.\n")

    if config.lan and addresses.lan:
        others = [addresses.origin(address) for address in addresses.lan[1:]]
        print(f"On your network: {addresses.shared}", *(f"or {other}" for other in others))
        print("Players join by the code on the table's display. This one checks that a phone gets")
        print("through:")
        _print_qr(addresses.shared)
    elif config.lan:
        print("No network was found, so only this computer can connect.")
    elif addresses.local == addresses.shared and not config.public_url and not addresses.lan:
        print("Only this computer can connect. To let phones in, add --lan (make run ARGS=--lan).")

    if demo:
        print("\nThe demo's links:")
        for issued in demo.seats:
            link = seat_link(addresses.shared, demo.campaign, issued)
            print(f"    {ROLES[issued.seat.role]:<8}{issued.seat.name:<10} {link}")
    sys.stdout.flush()


def _print_qr(text: str) -> None:
    import segno

    with contextlib.suppress(UnicodeEncodeError):  # a console with no block characters
        segno.make_qr(text).terminal(compact=True)
