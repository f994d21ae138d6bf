"""Hashing passwords. It is slow on purpose, so no event loop may call it."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from liasse.errors import LiasseError

_SHORTEST, _LONGEST = 8, 1024

_hasher = PasswordHasher()


def hash_password(password: str) -> str:
    composed = _composed(password)
    # Nobody could type a control character into the page.
    has_control = any(unicodedata.category(each) == "Cc" for each in composed)
    if has_control or not _SHORTEST <= len(composed) <= _LONGEST:
        raise LiasseError("bad-request.new-password", shortest=_SHORTEST, longest=_LONGEST)
    return _hasher.hash(composed)


def is_right_password(password: str, password_hash: str | None) -> bool:
    """With no hash it takes as long, so that the time does not tell which names exist."""
    if password_hash is None:
        _hasher.hash(_composed(password))
        return False
    try:
        return _hasher.verify(password_hash, _composed(password))
    except (VerificationError, InvalidHashError):
        return False


def _composed(password: str) -> str:
    """Keyboards send an accented letter as one character or as two."""
    return unicodedata.normalize("NFC", password)
