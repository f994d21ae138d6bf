"""Errors that users see: a stable code, and a message that names the cause and the cure."""

import errno


class LiasseError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)  # Both, so that the error can cross between processes.
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class RetryableError(LiasseError):
    """One that waiting may cure. `retry_after` is the wait that the other side asked for."""

    def __init__(self, code: str, message: str, retry_after: float | None = None) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after


def bad_request(message: str) -> LiasseError:
    return LiasseError("bad-request", message)


def corrupt(what: str) -> LiasseError:
    return LiasseError(
        "corrupt", f"This {what} is damaged or incomplete. Save or scan it again, then send it."
    )


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
