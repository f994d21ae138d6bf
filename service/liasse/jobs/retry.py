"""When a job that failed for a passing reason is tried again."""

from dataclasses import dataclass

from liasse.errors import RetryableError
from liasse.settings import Settings

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 2.0, 3600.0
_GROWTH, _MOST_STEPS = 4, 6
_TRIES_WHEN_ASKED_TO_WAIT = 10


@dataclass(frozen=True)
class RetryPolicy:
    tries: int | None = None
    """By default, `--tries`."""

    def most_tries(self, settings: Settings) -> int:
        return self.tries or settings.tries

    def wait_after(self, error: BaseException, failures: int, settings: Settings) -> float | None:
        """Seconds until the next try, after so many failures in a row; None to give up."""
        if not isinstance(error, RetryableError):
            return None
        tries = self.most_tries(settings)
        if error.retry_after is not None:
            return error.retry_after if failures < max(tries, _TRIES_WHEN_ASKED_TO_WAIT) else None
        wait = _FIRST_WAIT_SECONDS * _GROWTH ** min(failures - 1, _MOST_STEPS)
        return min(wait, _LONGEST_WAIT_SECONDS) if failures < tries else None
