"""The engineer's password, kept as a salted scrypt hash."""

import hashlib
import hmac
import secrets
import unicodedata

from inspector.domain.errors import InspectorError
from inspector.domain.preferences import Preferences
from inspector.workspace.workspace import Workspace

SHORTEST_PASSWORD = 8
_COST = (2**15, 8, 3)  # n, r and p


def set_password(workspace: Workspace, password: str, who: str) -> Preferences:
    if len(password) < SHORTEST_PASSWORD:
        raise InspectorError(f"A password needs {SHORTEST_PASSWORD} characters or more.")
    hashed = _hashed(password, secrets.token_hex(16), *_COST)
    return workspace.database.set_preferences(who, password_hash=hashed)


def reset_password(workspace: Workspace, password: str) -> None:
    """For one that is forgotten. The audit log names the computer's account."""
    set_password(workspace, password, workspace.who)
    workspace.database.audit.add(workspace.who, "reset the password without the old one")


def check_password(workspace: Workspace, password: str) -> None:
    """A wrong one is audited and refused."""
    if not _matches(password, workspace.database.preferences().password_hash or ""):
        workspace.database.audit.add(workspace.who, "gave a wrong password")
        raise InspectorError("That is not the password.")


def _matches(password: str, stored: str) -> bool:
    try:
        _, n, r, p, salt, _ = stored.split("$")
        return hmac.compare_digest(_hashed(password, salt, int(n), int(r), int(p)), stored)
    except ValueError as error:
        raise InspectorError(
            "The stored password is damaged: `inspector password` sets a new one."
        ) from error


def _hashed(password: str, salt: str, n: int, r: int, p: int) -> str:
    # A Chinese input method may type the same letters in their full-width forms.
    secret = unicodedata.normalize("NFKC", password).encode()
    digest = hashlib.scrypt(secret, salt=salt.encode(), n=n, r=r, p=p, maxmem=256 * n * r)
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"
