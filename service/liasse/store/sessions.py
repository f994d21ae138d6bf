"""Sessions: one file each, named by the digest of its cookie.

A session is sealed with the secret that began it, a password's hash or the server's token, and so
ends when that changes. They lie outside uploads/, so that no backup brings one back.
"""

import hmac
import secrets
import time
from pathlib import Path

from liasse import clock
from liasse.models.users import Session
from liasse.store.files import names_in, read_if_present, sync
from liasse.store.paths import DataDir
from liasse.store.records import parse, write_json
from liasse.store.tokens import digest_of

LIFETIME_SECONDS = 30 * 86_400


def begin(data: DataDir, user_id: str | None, secret: str) -> str:
    """Its cookie."""
    cookie, expires = secrets.token_urlsafe(32), clock.timestamp(time.time() + LIFETIME_SECONDS)
    session = Session(user_id=user_id, seal=_seal(cookie, secret), expires=expires)
    with data.office.locked():
        _remove_expired(data)
        write_json(session, _path(data, cookie))
    return cookie


def find(data: DataDir, cookie: str) -> Session | None:
    session = parse(Session, read_if_present(_path(data, cookie)))
    return session if session and time.time() < clock.epoch_seconds(session.expires) else None


def is_sealed_with(session: Session, cookie: str, secret: str) -> bool:
    return hmac.compare_digest(session.seal, _seal(cookie, secret))


def end(data: DataDir, cookie: str) -> None:
    if (path := _path(data, cookie)).exists():
        path.unlink(missing_ok=True)
        sync(data.sessions)


def _path(data: DataDir, cookie: str) -> Path:
    return data.sessions / digest_of(cookie)


def _seal(cookie: str, secret: str) -> str:
    return hmac.new(cookie.encode(), secret.encode(), "sha256").hexdigest()


def _remove_expired(data: DataDir) -> None:
    for path in (data.sessions / name for name in names_in(data.sessions)):
        try:
            if time.time() - path.stat().st_mtime > LIFETIME_SECONDS:
                path.unlink()
        except FileNotFoundError:  # Its user has just signed out.
            continue
