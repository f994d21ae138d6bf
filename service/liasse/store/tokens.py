"""Personal tokens, with which a script acts as a user. Only their digests are kept."""

import hashlib
import secrets

from liasse import clock
from liasse.errors import LiasseError
from liasse.models.users import Token, User
from liasse.store.incoming import printable
from liasse.store.paths import DataDir
from liasse.store.users import editing, replace, unchanged

_LONGEST_LABEL = 100
_MOST_TOKENS = 50


def digest_of(secret: str) -> str:
    """A quick hash is enough for a secret too random to be guessed."""
    return hashlib.sha256(secret.encode()).hexdigest()


def owner_of(users: list[User], secret: str) -> User | None:
    digest = digest_of(secret)
    return next((user for user in users for each in user.tokens if each.digest == digest), None)


def issue(data: DataDir, known: User, label: str) -> tuple[Token, str]:
    """The token, and its secret."""
    secret, label = f"liasse_{secrets.token_urlsafe(32)}", printable(label)
    if not 0 < len(label) <= _LONGEST_LABEL:
        raise LiasseError("bad-request.token-label", limit=_LONGEST_LABEL)
    token = Token(
        id=secrets.token_hex(8), label=label, timestamp=clock.timestamp(), digest=digest_of(secret)
    )
    with editing(data) as users:
        user = unchanged(users, known)
        if len(user.tokens) >= _MOST_TOKENS:
            raise LiasseError("conflict.tokens", limit=_MOST_TOKENS)
        replace(users, user, tokens=(*user.tokens, token))
    return token, secret


def revoke(data: DataDir, known: User, token_id: str) -> None:
    with editing(data) as users:
        user = unchanged(users, known)
        kept = tuple(token for token in user.tokens if token.id != token_id)
        if kept == user.tokens:
            raise LiasseError("not-found.token")
        replace(users, user, tokens=kept)
