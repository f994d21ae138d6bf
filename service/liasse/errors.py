"""Errors that users see: a stable code, and a message that names the cause and the cure."""

import errno

from liasse.locales import Language, catalogue, translate
from liasse.models.problems import Problem


class LiasseError(Exception):
    """`key` is the code, a dot, and the name of a message under `error.CODE` in the catalogues."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    def problem(self, lang: Language = "en") -> Problem:
        key, summary = f"error.{self.key}", f"error.{self.code}.summary"
        if key in catalogue(lang) or lang == "en":
            return Problem(code=self.code, message=translate(key, lang, **self.values))
        message = catalogue(lang).get(summary) or translate(key, **self.values)
        return Problem(code=self.code, message=message)

    def __str__(self) -> str:
        return self.problem().message


class RetryableError(LiasseError):
    """One that waiting may cure. `retry_after` is the wait that the other side asked for."""

    def __init__(self, key: str, /, retry_after: float | None = None, **values: object) -> None:
        super().__init__(key, **values)
        self.retry_after = retry_after


class RelayedError(LiasseError):
    """One that was worded elsewhere: on a saved page, or by another machine."""

    def __init__(self, code: str, /, message: str = "") -> None:
        super().__init__(code)
        self.message = message

    def problem(self, lang: Language = "en") -> Problem:  # noqa: ARG002
        return Problem(code=self.code, message=self.message)


class LockTimeoutError(OSError):
    """Another process has kept a lock for too long. It may be stopped, or its disk may hang."""


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def is_disk_read_only(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno == errno.EROFS


def is_storage_unavailable(error: BaseException) -> bool:
    """Nothing can be written for now, through no fault of the job that tried."""
    return isinstance(error, LockTimeoutError) or is_disk_full(error) or is_disk_read_only(error)
