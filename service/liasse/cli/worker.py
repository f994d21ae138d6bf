"""`liasse worker`: runs jobs until it is signalled, or until one of its limits ends it."""

import asyncio
from argparse import Namespace

from liasse import logs
from liasse.errors import LiasseError
from liasse.jobs.supervisor import require_working_environment, work_until_signalled
from liasse.settings import Settings


def prepare(settings: Settings) -> None:
    logs.configure(settings)
    if not settings.workers:
        raise LiasseError("bad-request.workers")
    require_working_environment(settings)


def run(settings: Settings, _: Namespace) -> int:
    prepare(settings)
    asyncio.run(work_until_signalled(settings))
    return 0
