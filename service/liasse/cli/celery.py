"""`liasse celery`: lends this machine's cores to the workers that name the same broker."""

import logging
from argparse import Namespace

from liasse.cli.worker import prepare
from liasse.errors import LiasseError
from liasse.settings import Settings
from liasse.store.paths import DataDir

log = logging.getLogger(__name__)


def run(settings: Settings, _: Namespace) -> int:
    if not settings.broker:
        raise LiasseError("bad-request.broker")
    prepare(settings)
    if not DataDir(settings.data_dir).uploads.is_dir():
        log.warning("There is no uploads/ in the data directory. Is the shared volume mounted?")
    from liasse.jobs.pool.celery_worker import work

    work(settings)
    return 0
