"""Routes that list, make, rename, check and erase folders."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse import clock
from liasse.api.requests import FolderHash, JsonBody, LanguageQuery
from liasse.api.responses import ModelResponse
from liasse.api.router import DONE, FOLDER, Router
from liasse.api.service import folder_of, service_of
from liasse.checks import folder_checks
from liasse.documents.listing import list_states, results_in
from liasse.documents.removal import erase_folder
from liasse.documents.submit import ReadOptions, UploadedFile, submit
from liasse.jobs import tasks
from liasse.models.base import Model, Omittable
from liasse.models.folder import Check
from liasse.models.problems import DocumentWarning
from liasse.settings import require_claude_key
from liasse.store import folders
from liasse.store.incoming import IncomingFile
from liasse.store.paths import DataDir, Folder

router = Router()


class NewFolder(JsonBody):
    name: str
    folder_hash: FolderHash | None = None


class FolderChanges(JsonBody):
    name: str | None = None
    analyze: bool | None = None


class FolderEntry(Model):
    folder_hash: str
    name: str
    analyze: bool
    document_count: int
    has_pending: bool
    warnings: Omittable[list[DocumentWarning]] = None


class FolderList(Model):
    folders: list[FolderEntry]


class CheckList(Model):
    checks: list[Check]


def _entry(folder: Folder) -> FolderEntry:
    description = folders.description_of(folder)
    return FolderEntry(
        folder_hash=folder.hash,
        name=description.name,
        analyze=description.analyze,
        document_count=len(folder.documents()),
        has_pending=bool(folder.flagged()),
        warnings=folders.warnings_of(folder) or None,
    )


@router.route("GET /api/folders", "List the folders", {200: ("The folders", FolderList)})
def list_all(request: Request) -> FolderList:
    entries = [_entry(folder) for folder in service_of(request).data.folders()]
    return FolderList(folders=sorted(entries, key=lambda entry: entry.name.casefold()))


@router.route("POST /api/folders", "Make a folder", {201: ("The folder", FolderEntry)})
def create(request: Request, body: NewFolder) -> Response:
    folder = folders.create(service_of(request).data, body.name, body.folder_hash)
    return ModelResponse(_entry(folder), 201, {"Location": f"/api/folders/{folder.hash}/results"})


@router.route(
    "POST /api/sample", "Make a folder of invented papers", {201: ("The folder", FolderEntry)}
)
async def sample(request: Request) -> FolderEntry:
    service = service_of(request)
    papers = await service.page_pool.run(tasks.sample_papers)
    return await run_in_threadpool(_store_sample, service.data, papers)


def _store_sample(data: DataDir, papers: dict[str, bytes]) -> FolderEntry:
    folder = folders.create(data, "Exemple : vente Delorme")
    for name, content in papers.items():
        with IncomingFile(data, len(content)) as incoming:
            incoming.write(content)
            submit(folder, UploadedFile.of(incoming, name), ReadOptions())
    return _entry(folder)


@router.route(f"GET {FOLDER}", "Get a folder", {200: ("The folder", FolderEntry)})
def get(request: Request) -> FolderEntry:
    return _entry(folders.require(folder_of(request)))


@router.route(
    f"PATCH {FOLDER}",
    "Rename it, or have Claude analyse each new document",
    {200: ("The folder", FolderEntry)},
)
def update(request: Request, body: FolderChanges) -> FolderEntry:
    folder = folder_of(request)
    if body.analyze:
        require_claude_key()
    folders.update(folder, body.name, body.analyze)
    return _entry(folder)


@router.route(f"DELETE {FOLDER}", "Erase it with all its documents", DONE)
def erase(request: Request) -> None:
    erase_folder(folder := folder_of(request))
    service_of(request).index.forget(folder)


@router.route(f"GET {FOLDER}/checks", "Say what is off in it", {200: ("The checks", CheckList)})
def checks(request: Request, query: LanguageQuery) -> CheckList:
    results = results_in(list_states(folder_of(request)))
    return CheckList(checks=folder_checks(results, clock.today(), query.lang))
