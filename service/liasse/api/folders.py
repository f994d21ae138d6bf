"""Routes that list, make, rename, check and erase folders."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse import clock
from liasse.api import inputs
from liasse.api.replies import JsonReply
from liasse.api.service import folder_of, service_of
from liasse.extraction.checks import folder_checks
from liasse.jobs import tasks
from liasse.settings import require_claude_key
from liasse.store import documents, folders
from liasse.store.incoming import IncomingFile
from liasse.store.listing import list_states, results_in
from liasse.store.paths import Folder
from liasse.store.records import Json


class NewFolder(inputs.Body):
    name: str
    folder_hash: str | None = None


class Changes(inputs.Body):
    name: str | None = None
    analyze: bool | None = None


def _entry(folder: Folder) -> Json:
    description = folders.description_of(folder)
    return {
        "folderHash": folder.hash,
        "name": description.name,
        "analyze": description.analyze,
        "documentCount": len(folder.documents()),
        "hasPending": bool(folder.flagged()),
    }


def list_all(request: Request) -> Response:
    entries = [_entry(folder) for folder in service_of(request).data.folders()]
    return JsonReply({"folders": sorted(entries, key=lambda entry: entry["name"].casefold())})


async def create(request: Request) -> Response:
    body, data = await inputs.json_body(request, NewFolder), service_of(request).data
    folder = await run_in_threadpool(folders.create, data, body.name, body.folder_hash)
    address = {"Location": f"/api/folders/{folder.hash}/results"}
    return JsonReply(await run_in_threadpool(_entry, folder), 201, address)


def get(request: Request) -> Response:
    return JsonReply(_entry(folders.require(folder_of(request))))


async def sample(request: Request) -> Response:
    service = service_of(request)
    papers = await service.painters.run(tasks.sample_papers)

    def store() -> Json:
        folder = folders.create(service.data, "Exemple : vente Delorme")
        for name, content in papers.items():
            with IncomingFile(service.data, len(content)) as incoming:
                incoming.write(content)
                documents.submit(
                    folder, documents.UploadedFile.of(incoming, name), documents.ReadOptions()
                )
        return _entry(folder)

    return JsonReply(await run_in_threadpool(store), 201)


async def change(request: Request) -> Response:
    folder, body = folder_of(request), await inputs.json_body(request, Changes)
    if body.analyze:
        require_claude_key()
    await run_in_threadpool(folders.change, folder, body.name, body.analyze)
    return JsonReply(await run_in_threadpool(_entry, folder))


def checks(request: Request) -> Response:
    lang = inputs.choice(request, "lang", "en", "fr")
    results = results_in(list_states(folder_of(request)))
    return JsonReply({"checks": folder_checks(results, clock.today(), lang)})


def erase(request: Request) -> Response:
    folders.erase(folder := folder_of(request))
    service_of(request).index.forget(folder)
    return Response(status_code=204)
