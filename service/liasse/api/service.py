"""What the routes share, and how they find the folder or document that an address names."""

import asyncio
from weakref import WeakValueDictionary

from starlette.requests import Request

from liasse.api.flag_watch import FlagWatch
from liasse.api.indexer import Indexer
from liasse.api.recent_reads import RecentReads
from liasse.api.request_pool import RequestPool
from liasse.documents.listing import ListingVersion
from liasse.models.monitoring import Health
from liasse.queue.backlog import Admission, Backlog
from liasse.settings import Settings
from liasse.store.callers import Caller
from liasse.store.paths import DataDir, Document, Folder

_LONGEST_EXPORT_SECONDS = 3600


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.data = DataDir(settings.data_dir)
        self.backlog = Backlog(self.data)
        self.admission = Admission(self.backlog, settings.max_queue)
        self.versions: dict[tuple[Folder, Caller], ListingVersion] = {}
        self.checking: WeakValueDictionary[Folder, asyncio.Lock] = WeakValueDictionary()
        self.recent_reads = RecentReads()
        self.stopping = False
        self.indexer = Indexer(self.data)
        self.flag_watch = FlagWatch(lambda: self.stopping)
        self.recent_health: tuple[float, Health | None] = (0.0, None)
        self.page_pool = RequestPool(settings.timeout)
        self.export_pool = RequestPool(_LONGEST_EXPORT_SECONDS)

    async def close(self) -> None:
        await self.page_pool.close()
        await self.export_pool.close()


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def folder_of(request: Request) -> Folder:
    return service_of(request).data.folder(request.path_params["folder"])


def document_of(request: Request) -> Document:
    return folder_of(request).document(request.path_params["hash"])
