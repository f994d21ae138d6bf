"""Routes that list, make, change and erase folders."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse.api.auth import caller_of
from liasse.api.recording import author_of
from liasse.api.requests import EraseQuery, FolderHash, JsonBody
from liasse.api.responses import ModelResponse
from liasse.api.router import DONE, FOLDER, Router
from liasse.api.service import folder_of, service_of
from liasse.books.sides import client_of, side_of
from liasse.documents.client import parse_client, set_client
from liasse.documents.learning import passing_on_lessons
from liasse.documents.listing import list_states, results_in
from liasse.documents.moving import reorder
from liasse.documents.removal import erase_folder
from liasse.documents.submit import ReadOptions, UploadedFile, submit
from liasse.errors import LiasseError
from liasse.extraction.papers import paper_type_named
from liasse.jobs import request_tasks
from liasse.models.base import Model, Omittable
from liasse.models.books import PaperAddress
from liasse.models.folder import Client
from liasse.models.problems import DocumentWarning
from liasse.models.users import FolderRole
from liasse.search.erasure import erasing_words
from liasse.settings import require_claude_key
from liasse.store import folders, history, order
from liasse.store.callers import Caller
from liasse.store.incoming import IncomingFile
from liasse.store.paths import Folder

router = Router()


class NewSample(JsonBody):
    folder_hash: FolderHash | None = None


class NewFolder(JsonBody):
    name: str
    folder_hash: FolderHash | None = None


class NamedClient(JsonBody):
    name: str
    siren: str | None = None


class FolderChanges(JsonBody):
    """A `client` of null clears it."""

    name: str | None = None
    analyze: bool | None = None
    client: NamedClient | None = None


class NewOrder(JsonBody):
    """These come first, and the others follow as they were."""

    file_hashes: list[str]


class FolderEntry(Model):
    folder_hash: str
    name: str
    analyze: bool
    client: Client | None
    document_count: int
    has_pending: bool
    role: FolderRole
    """The caller's."""
    warnings: Omittable[list[DocumentWarning]] = None


class FolderDetails(FolderEntry):
    """While it has no `client`, `proposedClient` is the party that recurs in its papers."""

    proposed_client: Client | None
    sales: list[PaperAddress]
    """The bills that the client, or else the proposed one, issued."""


class FolderList(Model):
    folders: list[FolderEntry]


def entry_of(folder: Folder, role: FolderRole = "editor") -> FolderEntry:
    description = folders.description_of(folder)
    return FolderEntry(
        folder_hash=folder.hash,
        name=description.name,
        analyze=description.analyze,
        client=description.client,
        document_count=folder.document_count(),
        has_pending=bool(folder.flagged()),
        role=role,
        warnings=folders.warnings_of(folder) + order.warnings_of(folder) or None,
    )


def _details(folder: Folder, caller: Caller) -> FolderDetails:
    entry = entry_of(folder, caller.role_in(folder) or "reader")
    results = results_in(list_states(folder))
    client = client_of(folder, (paper for result in results for paper in result.papers))
    sales = [
        PaperAddress(file_hash=result.file_hash, paper=paper.id)
        for result in results
        for paper in result.papers
        if paper_type_named(paper.type).is_bill and side_of(paper, client) == "sale"
    ]
    proposed = None if entry.client else client
    return FolderDetails(**dict(entry), proposed_client=proposed, sales=sales)


@router.route(
    "GET /api/folders", "List the folders", {200: ("The folders", FolderList)}, needs="signed-in"
)
def list_all(request: Request) -> FolderList:
    caller, every = caller_of(request), service_of(request).data.folders()
    entries = [entry_of(folder, role) for folder in every if (role := caller.role_in(folder))]
    return FolderList(folders=sorted(entries, key=lambda entry: entry.name.casefold()))


@router.route(
    "POST /api/folders",
    "Make a folder",
    {201: ("The folder", FolderEntry)},
    needs="maker",
    action="recorded-by-handler",
)
def create(request: Request, body: NewFolder) -> Response:
    folder = folders.create(
        service_of(request).data, body.name, body.folder_hash, by=caller_of(request)
    )
    history.record(folder, author_of(request), "created")
    return ModelResponse(entry_of(folder), 201, {"Location": f"/api/folders/{folder.hash}/results"})


@router.route(
    "POST /api/sample",
    "Make a folder of invented papers",
    {201: ("The folder", FolderEntry)},
    needs="maker",
    action="recorded-by-handler",
)
async def sample(request: Request, body: NewSample) -> FolderEntry:
    service = service_of(request)
    if body.folder_hash and service.data.folder(body.folder_hash).exists():
        raise LiasseError("conflict.folder")  # Before seconds are spent on drawing its papers.
    papers = await service.page_pool.run(request_tasks.sample_papers)
    return await run_in_threadpool(_store_sample, request, papers, body.folder_hash)


def _store_sample(
    request: Request, papers: dict[str, bytes], folder_hash: str | None
) -> FolderEntry:
    data, caller, author = service_of(request).data, caller_of(request), author_of(request)
    folder = folders.create(data, "Exemple : vente Delorme", folder_hash, by=caller)
    history.record(folder, author, "created")
    for name, content in papers.items():
        with IncomingFile(data, len(content)) as incoming:
            incoming.write(content)
            submit(folder, UploadedFile.of(incoming, name), ReadOptions(), create=False, by=caller)
            history.record(folder, author, "added", incoming.hash)
    return entry_of(folder)


@router.route(f"GET {FOLDER}", "Get a folder", {200: ("The folder", FolderDetails)}, needs="reader")
def get(request: Request) -> FolderDetails:
    return _details(folders.require(folder_of(request)), caller_of(request))


@router.route(
    f"PATCH {FOLDER}",
    "Rename it, say whose papers it holds, or have Claude analyse each new document",
    {200: ("The folder", FolderDetails)},
    needs="editor",
    action="recorded-by-handler",
)
def update(request: Request, body: FolderChanges) -> FolderDetails:
    folder = folders.require(folder_of(request))
    client = parse_client(body.client.name, body.client.siren) if body.client else None
    if body.analyze:
        require_claude_key()
    if body.name is not None:
        folders.rename(folder, body.name, caller_of(request))
    if body.analyze is not None:
        folders.update(folder, analyze=body.analyze)
    if "client" in body.model_fields_set:
        set_client(folder, client, caller_of(request))
    if changed := sorted(body.model_fields_set):
        history.record(folder, author_of(request), "changed", fields=changed)
    return _details(folder, caller_of(request))


@router.route(
    f"PUT {FOLDER}/order", "Put its documents in order", DONE, needs="editor", action="reordered"
)
def set_order(request: Request, body: NewOrder) -> None:
    reorder(folder_of(request), body.file_hashes)


@router.route(
    f"DELETE {FOLDER}", "Erase it with all its documents", DONE, needs="editor", action="erased"
)
def erase(request: Request, query: EraseQuery) -> None:
    with passing_on_lessons(folder := folder_of(request)), erasing_words(folder):
        erase_folder(folder, only_if_binned=query.binned)
