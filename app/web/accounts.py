"""Passwords, roles and sign-outs. They lie in the private store's folder, and never reach the analysts' copy."""

import json
import secrets
from collections.abc import Mapping
from hashlib import scrypt
from pathlib import Path
from threading import Lock

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.warehouse.curation.people import is_same_person
from triptych.warehouse.scratch import replacing
from triptych.warehouse.store import Store

SHORTEST_PASSWORD = 10


class Accounts:
    """The files are read each time, so that a change needs no restart."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._passwords, self._roles = store.folder / "passwords.json", store.folder / "roles.json"
        # One slow check at a time bounds both a guesser's pace and the memory that it can take.
        self._checking = Lock()

    def hashes(self) -> dict[str, str]:
        """Returns the hash of each person's password, by name."""
        return _read(self._passwords)

    def spelled(self, name: str) -> str:
        """Returns a name in the capitals of its account, or as given if it has none."""
        hashes = self.hashes()
        return name if name in hashes else next((each for each in hashes if is_same_person(each, name)), name)

    def role(self, name: str) -> str:
        """Returns a person's role. An account from before there were roles could do everything, and still can."""
        return _read(self._roles).get(name, "lead")

    def without_role(self) -> list[str]:
        """Returns the people who have a password and were never given a role."""
        return sorted(self.hashes().keys() - _read(self._roles).keys())

    def set_password(self, name: str, password: str, role: str | None = None) -> None:
        """Makes an account or changes its password. Unless a role is given, only the first person is a lead."""
        if len(password) < SHORTEST_PASSWORD:
            raise TriptychError(f"That password is too short. Give one of at least {SHORTEST_PASSWORD} characters.")
        with self.store.lock("passwords"):
            hashes = self.hashes()
            if role or name not in hashes:
                self._write(self._roles, _read(self._roles) | {name: role or ("annotator" if hashes else "lead")})
            self._write(self._passwords, hashes | {name: _hashed(password, secrets.token_hex(16))})

    def set_role(self, name: str, role: str) -> None:
        """Changes the role of someone who has a password."""
        with self.store.lock("passwords"):
            self._check_exists(name)
            self._write(self._roles, _read(self._roles) | {name: role})

    def remove(self, name: str) -> None:
        """Takes a person's password away. Their work stays."""
        with self.store.lock("passwords"):
            self._check_exists(name)
            self._write(self._passwords, {each: hashed for each, hashed in self.hashes().items() if each != name})

    def admits(self, name: str, password: str) -> bool:
        """Tells whether a password is this person's."""
        stored = self.hashes().get(name, "")
        with self._checking:
            return secrets.compare_digest(_hashed(password, stored.partition(":")[0]), stored)

    def stamp(self, name: str) -> str | None:
        """Returns a value for the cookie that changes with the password, which signs that person out everywhere."""
        stored = self.hashes().get(name)
        return fingerprint(stored) if stored else None

    def _check_exists(self, name: str) -> None:
        if name not in (hashes := self.hashes()):
            raise TriptychError(f"{name} has no password. These people have: {', '.join(hashes) or 'none'}.")

    def _write(self, path: Path, by_name: Mapping[str, str]) -> None:
        _write_private(self.store, path, json.dumps(by_name, indent=2))


def cookie_secret(store: Store) -> str:
    """Returns the key that signs this warehouse's cookies, and makes it if there is none."""
    path = store.folder / "cookie.key"
    with store.lock("passwords"):
        if not path.exists():
            _write_private(store, path, secrets.token_hex(32))
    return path.read_text(encoding="utf-8")


def sign_out_mark(store: Store, session: Mapping[str, str]) -> Path:
    """Returns the file whose existence ends one sign-in, for every copy of its cookie and across restarts."""
    return store.folder / "signed-out" / fingerprint(session.get("name"), session.get("id"))


def _read(path: Path) -> dict[str, str]:
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def _hashed(password: str, salt: str) -> str:
    return f"{salt}:{scrypt(password.encode(), salt=salt.encode(), n=2**14, r=8, p=5).hex()}"


def _write_private(store: Store, path: Path, text: str) -> None:
    with replacing(path, store.folder) as draft:
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
