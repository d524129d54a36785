"""Starts and stops the room's server, and says where phones find it."""

import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import filelock

import whalekit
from whalekit.classroom.room.store import Store, door_of, set_door
from whalekit.core import text
from whalekit.core.errors import WhalekitError

THIS_MACHINE, EVERYWHERE = "127.0.0.1", "0.0.0.0"
READY = "ready"
RESUMES_WITHIN = 3 * 3600  # seconds. After that, a room that was left open does not come back unasked.
_LETTERS = "bcdfghjkmnpqrstvwxz"  # on a phone's first keyboard, and spelling nothing
_VIRTUAL = re.compile(r"(?i)docker|veth|br-|virbr|vmnet|vbox|virtual|tun|tap|wg|tailscale|zt|vpn")

_servers: dict[Path, "subprocess.Popen[str]"] = {}  # one for each file, however often its cell is run


def lock_of(store: Store) -> filelock.BaseFileLock:
    """Held by the process that serves."""
    return filelock.FileLock(store.path.with_name(f".{store.path.stem}.lock"))


def addresses() -> list[str]:
    """This machine's addresses on its networks, the likeliest to be the classroom's first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (each.address.startswith("169.254."), bool(_VIRTUAL.search(name)), each.address)
        for name, its in psutil.net_if_addrs().items()
        for each in its
        if name in up and each.family == socket.AF_INET and not each.address.startswith("127.")
    ]
    return [address for *_, address in sorted(found)]


class Room:
    """Where phones answer. `url` is its address, with its code; it is blank once the room is closed."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __repr__(self) -> str:
        return f"<Room: {self.url or 'closed'}>"

    @property
    def url(self) -> str:
        door = self._store.door()
        address = f"[{door.address}]" if ":" in door.address else door.address
        return door.code and f"http://{address}:{door.port}/{door.code}"

    def close(self) -> None:
        """Stop listening. The answers stay, and the next opening has a new code."""
        try:
            if self._store.door().code:
                with self._store.writing() as db:
                    set_door(db, code="")
                    db.execute("DELETE FROM devices")
        finally:
            _stop(self._store)


def open_room(store: Store, host: object) -> None:
    """A room that is open keeps its code and, if it can, its port."""
    if not isinstance(host, str) or not host.strip():
        raise WhalekitError(f"{text.quoted(host)} is not a host. For phones, give {EVERYWHERE!r}.")
    with store.writing() as db:
        old, choices = door_of(db), [*addresses(), THIS_MACHINE] if host in (EVERYWHERE, "::") else [host]
        address = old.address if old.address in choices[:-1] else choices[0]
        code = old.code or "".join(secrets.choice(_LETTERS) for _ in range(6))
        set_door(db, code=code, host=host, address=address)
    if (old.code, old.host) != (code, host):
        _stop(store)
    keep_up(store)


def resume(store: Store) -> None:
    """Bring back a room that a reload or a crash took down."""
    door = store.door()
    if door.code and time.time() - door.used < RESUMES_WITHIN:
        open_room(store, door.host)
    elif door.code:
        Room(store).close()


def keep_up(store: Store) -> None:
    """See that an open room has a server."""
    door = store.door()
    if not door.code or (store.path in _servers and _servers[store.path].poll() is None):
        return
    _end(store)
    server = _servers[store.path] = subprocess.Popen(
        [sys.executable, "-m", "whalekit.classroom.room.server", str(store.path)],
        cwd=Path(whalekit.__file__).parent.parent,  # so that nothing among the notebooks is imported
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # interrupting the kernel leaves it alone
    )
    assert server.stdout
    if (said := server.stdout.readline().strip()) != READY:
        Room(store).close()
        raise WhalekitError(f"The room cannot listen on {text.quoted(door.host)}: {said or 'it stopped'}.")


def _end(store: Store) -> None:
    if server := _servers.pop(store.path, None):
        with server:
            server.terminate()


def _stop(store: Store) -> None:
    """Another copy's server sees the change in the file, so wait for it to let go."""
    _end(store)
    if store.path.is_file():
        with suppress(filelock.Timeout), lock_of(store).acquire(timeout=3):
            pass
