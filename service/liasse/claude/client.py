"""One call to Claude, for JSON of a given shape. Each way to fail has its own message."""

import asyncio
from dataclasses import dataclass
from typing import Generic, TypeVar

import anthropic
import httpx2
from pydantic import BaseModel, ValidationError

from liasse import clock
from liasse.errors import LiasseError, RetryableError
from liasse.models.analysis import Usage

Shape = TypeVar("Shape", bound=BaseModel)

_MOST_TOKENS = 16_000
_ERROR_OF_STOP = {
    "refusal": "claude-refused.text",
    "max_tokens": "claude-cut-off.answer",
    "model_context_window_exceeded": "claude-cut-off.text",
}
_RETRYABLE_TYPES = frozenset({"overloaded_error", "api_error", "rate_limit_error", "timeout_error"})


@dataclass(frozen=True)
class Reply(Generic[Shape]):
    answer: Shape
    model: str
    usage: Usage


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
            raise RetryableError("claude-timeout.call", seconds=f"{self._timeout:g}") from None
        except anthropic.APIStatusError as error:
            raise _as_liasse_error(error) from None
        # The SDK has no error of its own for a stream that is empty or garbled.
        except (anthropic.APIError, httpx2.HTTPError, AssertionError, RuntimeError, ValueError):
            raise RetryableError("claude-unavailable.connection") from None
        if message.stop_reason is None:
            raise RetryableError("claude-unavailable.connection")
        if message.stop_reason != "end_turn":
            raise LiasseError(_ERROR_OF_STOP.get(message.stop_reason, "claude-failed.form"))
        try:
            answer = shape.model_validate_json(
                "".join(b.text for b in message.content if b.type == "text")
            )
        except ValidationError:
            raise LiasseError("claude-failed.form") from None
        usage = Usage(
            input_tokens=message.usage.input_tokens, output_tokens=message.usage.output_tokens
        )
        return Reply(answer, message.model, usage)


def _as_liasse_error(error: anthropic.APIStatusError) -> LiasseError:
    status, cause = error.status_code, f"{error.error_code} {error.type}"
    if "spend_limit" in cause or "billing" in cause or "credit_balance" in cause or status == 402:
        return LiasseError("claude-spend-limit.account")
    if status in {401, 403}:
        return LiasseError("claude-key.refused")
    if status == 404:
        return LiasseError("claude-failed.model")
    # An error in the middle of a stream comes with the status 200.
    if status in {408, 409, 429} or status >= 500 or error.type in _RETRYABLE_TYPES:
        why = "rate-limit" if status == 429 else "overload"
        wait = clock.retry_after(error.response.headers.get("retry-after"))
        return RetryableError(f"claude-unavailable.{why}", wait)
    return LiasseError("claude-failed.request", reason=str(error.api_message or status)[:300])
