"""Every setting. Each is a command-line flag and a LIASSE_* variable; the flag wins."""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_PREFIX = "LIASSE_"

Engine = Literal["auto", "tesseract", "neural"]


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=ENV_PREFIX, env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    data_dir: Path = Field(default=Path(), description="where uploads/ and cache/ are kept")
    host: str = Field(default="127.0.0.1", description="address to listen on")
    port: int = Field(default=3001, ge=0, le=65535, description="port to listen on")
    workers: int = Field(
        default_factory=_usable_cores, ge=0, description="pages read at once; 0 runs no jobs"
    )
    engine: Engine = Field(default="auto", description="OCR engine: auto, tesseract or neural")
    tesseract: Literal["library", "program"] = Field(
        default="library", description="run Tesseract as a library, or as its program"
    )
    spacy_model: str = Field(default="", description="spaCy pipeline that finds more names")
    timeout: float = Field(default=120, gt=0, description="seconds allowed for one page")
    tries: int = Field(default=3, ge=1, description="attempts before a page or a job is given up")
    orphan_age: float = Field(
        default=3600, gt=0, description="seconds after which a flag with no owner is an orphan"
    )
    poll_interval: float = Field(default=5, gt=0, description="seconds between the page's polls")
    max_upload_mb: int = Field(default=200, ge=1, description="largest upload, in MiB")
    max_pages: int = Field(default=2000, ge=1, description="most pages in one document")
    max_queue: int = Field(default=10_000, ge=1, description="most jobs pending at once")

    @property
    def max_upload_bytes(self) -> int:
        return self.max_upload_mb * 2**20

    def as_environment(self) -> dict[str, str]:
        """The variables that give a child process these same settings."""
        return {f"{ENV_PREFIX}{name.upper()}": str(value) for name, value in self}
