"""What the routes share, and how they find the folder or document that an address names."""

import asyncio
from collections.abc import AsyncIterator, Callable

from starlette.requests import Request

from liasse.errors import LiasseError
from liasse.jobs.pool import Answer, Arguments, Pool, ProcessDiedError
from liasse.search.index import Index
from liasse.settings import Settings
from liasse.store.backlog import Admission, Backlog
from liasse.store.changes import FolderVersion
from liasse.store.listing import Version
from liasse.store.paths import DataDir, Document, Folder
from liasse.store.records import Json

_LONGEST_EXPORT_SECONDS = 3600


class Helpers(Pool):
    """What opens a document runs in another process, where it can hang or crash alone."""

    def __init__(self, timeout: float) -> None:
        super().__init__(2, timeout)

    async def run(self, task: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        try:
            async with self.turn() as process:
                return await process.run(task, *arguments)
        except TimeoutError:
            raise LiasseError("timeout", "This took too long. Raise --timeout.") from None
        except ProcessDiedError:
            raise LiasseError("crashed", "This crashed its process. Try again.") from None


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.data = DataDir(settings.data_dir)
        self.backlog = Backlog(self.data)
        self.admission = Admission(self.backlog, settings.max_queue)
        self.versions: dict[Folder, Version] = {}
        self.stopping = False
        self.vital_signs: tuple[float, Json] = (0.0, {})
        self.index = Index(self.data)
        self.painters = Helpers(settings.timeout)
        self.exporters = Helpers(_LONGEST_EXPORT_SECONDS)

    async def close(self) -> None:
        await self.painters.close()
        await self.exporters.close()

    async def ticks(self, folder: Folder, interval: float) -> AsyncIterator[bool]:
        """Whether the folder may have changed since the last tick, until the server stops.

        Looking costs three system calls and, unlike a watcher, works on a network share.
        """
        stamp = None
        while not self.stopping:
            if changed := stamp is None or not stamp.is_current():
                stamp = FolderVersion.take(folder)
            yield changed
            await asyncio.sleep(interval)


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def folder_of(request: Request) -> Folder:
    return service_of(request).data.folder(request.path_params["folder"])


def document_of(request: Request) -> Document:
    return folder_of(request).document(request.path_params["hash"])
