"""`liasse worker`: runs jobs until it is signalled, or until one of its limits ends it."""

import asyncio
from argparse import Namespace

from liasse import logs
from liasse.errors import bad_request
from liasse.jobs.supervisor import require_sound_environment, work_until_signalled
from liasse.settings import Settings


def prepare(settings: Settings) -> None:
    logs.configure(settings)
    if not settings.workers:
        raise bad_request("A worker needs --workers of 1 or more.")
    require_sound_environment(settings)


def run(settings: Settings, _: Namespace) -> int:
    prepare(settings)
    asyncio.run(work_until_signalled(settings))
    return 0
