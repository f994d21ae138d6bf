"""What the routes share, and how they find the folder or document that an address names."""

import asyncio
from collections.abc import AsyncIterator, Callable

from starlette.requests import Request

from liasse.errors import LiasseError
from liasse.jobs.pool import Answer, Arguments, Pool, ProcessDiedError
from liasse.settings import Settings
from liasse.store.backlog import Admission
from liasse.store.layout import DataDir, Document, Folder
from liasse.store.listing import Version
from liasse.store.stamps import Stamp

_HELPERS = 2


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.data = DataDir(settings.data_dir)
        self.admission = Admission(self.data, settings.max_queue)
        self.versions: dict[Folder, Version] = {}
        self.stopping = False
        self.helpers = Pool(_HELPERS, settings.timeout)

    async def in_helper(
        self, task: Callable[[*Arguments], Answer], *arguments: *Arguments
    ) -> Answer:
        """Run what opens a document in another process, where it can hang or crash alone."""
        try:
            async with self.helpers.turn() as process:
                return await process.run(task, *arguments)
        except TimeoutError:
            raise LiasseError("timeout", "This took too long. Raise --timeout.") from None
        except ProcessDiedError:
            raise LiasseError("crashed", "This crashed its process. Try again.") from None

    async def ticks(self, folder: Folder, interval: float) -> AsyncIterator[bool]:
        """Whether the folder may have changed since the last tick, until the server stops.

        Looking costs three system calls and, unlike a watcher, works on a network share.
        """
        stamp = None
        while not self.stopping:
            if changed := stamp is None or not stamp.still_holds():
                stamp = Stamp.take(folder)
            yield changed
            await asyncio.sleep(interval)


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def folder_of(request: Request) -> Folder:
    return service_of(request).data.folder(request.path_params["folder"])


def document_of(request: Request) -> Document:
    return folder_of(request).document(request.path_params["hash"])
