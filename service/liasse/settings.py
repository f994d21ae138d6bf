"""Every setting. Each is a command-line flag and a LIASSE_* variable; the flag wins."""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from liasse.cores import usable_cores
from liasse.errors import LiasseError
from liasse.models.page import Engine

ENV_PREFIX = "LIASSE_"


@cache
def parse_delays(written: str) -> Mapping[str, float]:
    delays = {}
    for entry in filter(None, map(str.strip, written.lower().split(","))):
        if not (match := re.fullmatch(r"([^\s=/]+) *= *([0-9]{1,5}(?:\.[0-9]+)?)", entry)):
            raise ValueError(f"write host=seconds, not {entry}")
        delays[match[1].encode("idna").decode()] = float(match[2])
    return delays


def has_claude_key() -> bool:
    return bool(os.environ.get("ANTHROPIC_API_KEY", "").strip())


def require_claude_key() -> None:
    if not has_claude_key():
        raise LiasseError("not-configured.claude")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=ENV_PREFIX, env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    data_dir: Path = Field(default=Path(), description="where uploads/ and cache/ are kept")
    host: str = Field(default="127.0.0.1", description="address to listen on")
    port: int = Field(default=3001, ge=0, le=65535, description="port to listen on")
    workers: int = Field(
        default_factory=lambda: usable_cores(),
        ge=0,
        description="pages read at once; 0 runs no jobs",
    )
    warm_up: bool = Field(default=True, description="load the models at start, not on first need")
    engine: Engine = Field(default="auto", description="OCR engine: auto, tesseract or neural")
    tesseract: Literal["library", "program"] = Field(
        default="library", description="run Tesseract as a library, or as its program"
    )
    spacy_model: str = Field(default="", description="spaCy pipeline that finds more names")
    timeout: float = Field(default=120, gt=0, description="seconds allowed for one page")
    extract_timeout: float = Field(
        default=20, gt=0, description="seconds to find the values; as many again each 50,000 words"
    )
    tries: int = Field(default=3, ge=1, description="attempts before a page or a job is given up")
    orphan_age: float = Field(
        default=3600, gt=0, description="seconds after which a flag with no owner is an orphan"
    )
    poll_interval: float = Field(default=5, gt=0, description="seconds between the page's polls")
    max_upload_mb: int = Field(default=200, ge=1, description="largest upload, in MiB")
    max_pages: int = Field(default=2000, ge=1, description="most pages in one document")
    max_queue: int = Field(default=10_000, ge=1, description="most jobs pending at once")
    max_jobs: int = Field(default=0, ge=0, description="jobs after which a worker ends; 0: never")
    max_time: float = Field(default=0, ge=0, description="seconds after which a worker ends")
    memory: int = Field(default=0, ge=0, description="MiB in use beyond which a worker ends")
    history_days: int = Field(default=365, ge=1, le=36_500, description="days that history is kept")
    log_format: Literal["plain", "json"] = Field(default="plain", description="plain or json")
    log_file: Path | None = Field(default=None, description="log here, not to standard error")
    token: SecretStr | None = Field(default=None, description="the secret that callers must give")
    webhook_url: str = Field(
        default="", pattern=r"^(https?://\S+)?$", description="called when a document ends"
    )
    webhook_secret: SecretStr | None = Field(default=None, description="signs the webhook's calls")
    broker: str = Field(
        default="", pattern=r"^(rediss?://\S+)?$", description="redis://… to read pages on Celery"
    )
    claude_model: str = Field(default="claude-sonnet-5-6", description="the model to ask")
    claude_timeout: float = Field(default=90, gt=0, description="seconds allowed for one call")
    claude_calls: int = Field(default=8, ge=1, description="calls at once, for each worker")
    ai_max_chars: int = Field(default=8000, ge=1, description="longest text to critique")
    ai_keep: float = Field(default=3600, gt=0, description="seconds that a critique is kept")
    allow_hosts: str = Field(default="", description="private hosts or networks to fetch from")
    host_delays: str = Field(default="", description="host=seconds,… between requests")
    fetch_timeout: float = Field(default=120, gt=0, description="seconds allowed for one request")
    feed_interval: float = Field(default=1800, gt=0, description="seconds between a feed's polls")
    inbox: Path | None = Field(default=None, description="a directory to take files from")
    inbox_quiet: float = Field(default=5, gt=0, description="seconds that a file must lie still")

    @field_validator("host_delays")
    @classmethod
    def _check_delays(cls, written: str) -> str:
        parse_delays(written)
        return written

    @field_validator("token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and not token.get_secret_value().strip():
            raise ValueError("a token cannot be blank")
        return token

    @property
    def max_upload_bytes(self) -> int:
        return self.max_upload_mb * 2**20

    def as_environment(self) -> dict[str, str]:
        """The variables that give a child process these same settings."""
        plain = {k: v.get_secret_value() if isinstance(v, SecretStr) else v for k, v in self}
        return {ENV_PREFIX + k.upper(): "" if v is None else str(v) for k, v in plain.items()}
