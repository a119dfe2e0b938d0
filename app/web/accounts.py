"""Stores passwords, roles and sign-outs in the private store's folder, so they never reach the analysts' copy."""

import json
import logging
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import scrypt
from pathlib import Path
from threading import Lock
from typing import Any

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.warehouse.scratch import replacing
from triptych.warehouse.store import Store
from triptych.warehouse.user_names import is_same_person

SHORTEST_PASSWORD = 10
LEAST_ROLE = "annotator"


class Accounts:
    """Each person's password hash and role. The file is read each time, so a change needs no restart."""

    def __init__(self, store: Store) -> None:
        self.store, self.path = store, store.folder / "accounts.json"
        # One slow check at a time bounds both a guesser's pace and the memory that it can take.
        self._checking = Lock()
        self._migrate()

    def names(self) -> list[str]:
        """Returns the people who can sign in."""
        return list(_read(self.path))

    def stored_name(self, name: str) -> str:
        """Returns a name in the capitals of its account, or as given if it has none."""
        names = self.names()
        return name if name in names else next((each for each in names if is_same_person(each, name)), name)

    def role(self, name: str) -> str:
        """Returns a person's role, which is the least if none is stored."""
        return self._field(name, "role") or LEAST_ROLE

    def set_password(self, name: str, password: str, role: str | None = None) -> None:
        """Makes an account or changes its password. Unless a role is given, only the first person is a lead."""
        if len(password) < SHORTEST_PASSWORD:
            raise TriptychError(f"That password is too short. Give one of at least {SHORTEST_PASSWORD} characters.")
        with self._editing() as accounts:
            role = role or (self.role(name) if accounts else "lead")
            accounts[name] = {"password": _hashed(password, secrets.token_hex(16)), "role": role}

    def set_role(self, name: str, role: str) -> None:
        """Changes the role of someone who has an account."""
        with self._editing(existing=name) as accounts:
            accounts[name]["role"] = role

    def remove(self, name: str) -> None:
        """Removes a person's account. Their work stays."""
        with self._editing(existing=name) as accounts:
            del accounts[name]

    def verify_password(self, name: str, password: str) -> bool:
        """Tells whether a password is this person's."""
        stored = self._field(name, "password")
        with self._checking:
            return secrets.compare_digest(_hashed(password, stored.partition(":")[0]), stored)

    def password_fingerprint(self, name: str) -> str | None:
        """Returns a value for the cookie that changes with the password, which signs that person out everywhere."""
        stored = self._field(name, "password")
        return fingerprint(stored) if stored else None

    def _field(self, name: str, field: str) -> str:
        return str(_read(self.path).get(name, {}).get(field) or "")

    @contextmanager
    def _editing(self, existing: str | None = None) -> Iterator[dict[str, dict[str, str]]]:
        with self.store.lock("passwords"):
            accounts = _read(self.path)
            if existing and existing not in accounts:
                raise TriptychError(f"{existing} has no password. These people have: {', '.join(accounts) or 'none'}.")
            yield accounts
            _write_private(self.store, self.path, json.dumps(accounts, indent=2))

    def _migrate(self) -> None:
        """Merges passwords.json and roles.json into the one file. In that format a missing role meant a lead."""
        passwords_file, roles_file = self.store.folder / "passwords.json", self.store.folder / "roles.json"
        if self.path.exists() or not passwords_file.exists():
            return
        with self._editing() as accounts:
            passwords, roles = _read(passwords_file), _read(roles_file)
            for name, hashed in passwords.items():
                accounts.setdefault(name, {"password": hashed, "role": roles.get(name, "lead")})
        passwords_file.unlink(missing_ok=True)
        roles_file.unlink(missing_ok=True)
        if leads := ", ".join(name for name in passwords if name not in roles):
            logging.getLogger(__name__).warning(
                "These people had no role, so they stay leads and can see the outlets: %s. "
                "To change one, run `triptych serve --set-role NAME --role annotator`.",
                leads,
            )


def cookie_secret(store: Store) -> str:
    """Returns the key that signs this warehouse's cookies, and makes it if there is none."""
    path = store.folder / "cookie.key"
    with store.lock("passwords"):
        if not path.exists():
            _write_private(store, path, secrets.token_hex(32))
    return path.read_text(encoding="utf-8")


def sign_out_file(store: Store, session: Mapping[str, str]) -> Path:
    """Returns the file whose existence ends one sign-in, for every copy of its cookie and across restarts."""
    return store.folder / "signed-out" / fingerprint(session.get("name"), session.get("id"))


def _read(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def _hashed(password: str, salt: str) -> str:
    return f"{salt}:{scrypt(password.encode(), salt=salt.encode(), n=2**14, r=8, p=5).hex()}"


def _write_private(store: Store, path: Path, text: str) -> None:
    with replacing(path, store.folder) as draft:
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
