"""One call to Claude, for JSON of a given shape. Each way to fail has its own message."""

import asyncio
from dataclasses import dataclass
from typing import Generic, TypeVar

import anthropic
import httpx2
from pydantic import BaseModel, ValidationError

from liasse import clock
from liasse.errors import LiasseError, RetryableError

Shape = TypeVar("Shape", bound=BaseModel)

_MOST_TOKENS = 16_000
_STOPS = {
    "refusal": ("claude-refused", "Claude declined to answer about this text."),
    "max_tokens": ("claude-cut-off", "Claude's answer was cut off. Send a shorter text."),
    "model_context_window_exceeded": (
        "claude-cut-off",
        "This text is too long for the model. Shorten it.",
    ),
}
_UNSOUND = ("claude-failed", "Claude's answer was not in the form asked for. Try again.")
_RETRYABLE_TYPES = frozenset({"overloaded_error", "api_error", "rate_limit_error", "timeout_error"})


@dataclass(frozen=True)
class Reply(Generic[Shape]):
    answer: Shape
    model: str
    usage: dict[str, int]


class Claude:
    def __init__(self, model: str, timeout: float) -> None:
        self._model = model
        self._timeout = timeout
        # No retries here: the SDK would sleep through any Retry-After, holding the job.
        self._client = anthropic.AsyncAnthropic(max_retries=0, timeout=timeout)

    async def close(self) -> None:
        await self._client.close()

    async def ask(self, instructions: str, material: str, shape: type[Shape]) -> Reply[Shape]:
        try:
            async with (
                asyncio.timeout(self._timeout),
                self._client.messages.stream(
                    model=self._model,
                    max_tokens=_MOST_TOKENS,
                    system=instructions,
                    messages=[{"role": "user", "content": material}],
                    output_config={
                        "format": {"type": "json_schema", "schema": shape.model_json_schema()}
                    },
                ) as stream,
            ):
                message = await stream.get_final_message()
        except (TimeoutError, anthropic.APITimeoutError, httpx2.TimeoutException):
            said = f"Claude did not answer within {self._timeout:g} s. Raise --claude-timeout."
            raise RetryableError("claude-timeout", said) from None
        except anthropic.APIStatusError as error:
            raise _explained(error) from None
        # The SDK has no error of its own for a stream that is empty or garbled.
        except (anthropic.APIError, httpx2.HTTPError, AssertionError, RuntimeError, ValueError):
            raise _broken() from None
        if message.stop_reason is None:
            raise _broken()
        if message.stop_reason != "end_turn":
            raise LiasseError(*_STOPS.get(message.stop_reason, _UNSOUND))
        try:
            answer = shape.model_validate_json(
                "".join(b.text for b in message.content if b.type == "text")
            )
        except ValidationError:
            raise LiasseError(*_UNSOUND) from None
        usage = {
            "inputTokens": message.usage.input_tokens,
            "outputTokens": message.usage.output_tokens,
        }
        return Reply(answer, message.model, usage)


def _broken() -> RetryableError:
    return RetryableError(
        "claude-unavailable", "The connection to Claude failed or broke off. Try again later."
    )


def _explained(error: anthropic.APIStatusError) -> LiasseError:
    status, cause = error.status_code, f"{error.error_code} {error.type}"
    if "spend_limit" in cause or "billing" in cause or "credit_balance" in cause or status == 402:
        return LiasseError(
            "claude-spend-limit",
            "The Anthropic account has reached its spend limit. Raise it, or add credit.",
        )
    if status in {401, 403}:
        return LiasseError(
            "claude-key", "Anthropic refused the API key. Check ANTHROPIC_API_KEY and its rights."
        )
    if status == 404:
        return LiasseError(
            "claude-failed", "Anthropic does not know this model. Check --claude-model."
        )
    # An error in the middle of a stream comes with the status 200.
    if status in {408, 409, 429} or status >= 500 or error.type in _RETRYABLE_TYPES:
        why = "rate limit is reached" if status == 429 else "service is overloaded"
        wait = clock.retry_after(error.response.headers.get("retry-after"))
        return RetryableError("claude-unavailable", f"Claude's {why}. Try again later.", wait)
    return LiasseError(
        "claude-failed", f"Anthropic refused the request: {str(error.api_message or status)[:300]}"
    )
