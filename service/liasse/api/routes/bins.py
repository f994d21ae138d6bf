"""Routes that send documents and folders to the bin, list it, and restore them."""

from starlette.requests import Request

from liasse.api.auth import caller_of
from liasse.api.recording import author_of
from liasse.api.router import DOCUMENT, DONE, FOLDER, Router
from liasse.api.routes.documents import STATE
from liasse.api.routes.folders import FolderEntry, entry_of
from liasse.api.service import document_of, folder_of, service_of
from liasse.documents import binning
from liasse.documents.learning import passing_on_lessons
from liasse.documents.states import existing_state
from liasse.models.base import Model
from liasse.models.bin import BinnedDocument, BinnedFolder
from liasse.search.erasure import erasing_words
from liasse.store import folders, history

router = Router()


class DocumentsInBin(Model):
    documents: list[BinnedDocument]


class FoldersInBin(Model):
    folders: list[BinnedFolder]


@router.route(
    f"POST {DOCUMENT}/trash",
    "Send a document to the bin",
    DONE,
    needs="editor",
    action="recorded-by-handler",
)
def trash_document(request: Request) -> None:
    document = document_of(request)
    with passing_on_lessons(document.folder), erasing_words(document.folder, document.hash):
        if binning.trash(document):
            history.record(document.folder, author_of(request), "trashed", document.hash)


@router.route(
    f"POST {DOCUMENT}/restore",
    "Take a document out of the bin",
    STATE,
    needs="editor",
    action="recorded-by-handler",
)
def restore_document(request: Request) -> Model:
    document = document_of(request)
    with passing_on_lessons(document.folder, restored=document):
        if binning.restore(document):
            history.record(document.folder, author_of(request), "restored", document.hash)
    return existing_state(document).entry


@router.route(
    f"GET {FOLDER}/bin",
    "List a folder's binned documents",
    {200: ("The documents", DocumentsInBin)},
    needs="reader",
)
def list_documents(request: Request) -> DocumentsInBin:
    return DocumentsInBin(documents=binning.documents_in_bin(folder_of(request)))


@router.route(
    f"POST {FOLDER}/trash",
    "Send a folder to the bin",
    DONE,
    needs="editor",
    action="recorded-by-handler",
)
def trash_folder(request: Request) -> None:
    with passing_on_lessons(folder := folder_of(request)), erasing_words(folder):
        if binning.trash_folder(folder):
            history.record(folder, author_of(request), "trashed")


@router.route(
    f"POST {FOLDER}/restore",
    "Take a folder out of the bin",
    {200: ("The folder", FolderEntry)},
    needs="editor",
    action="recorded-by-handler",
)
def restore_folder(request: Request) -> FolderEntry:
    folder = folder_of(request)
    client = folders.description_of(folder.binned).client
    with passing_on_lessons(folder, client, restored=folder):
        if binning.restore_folder(folder):
            history.record(folder, author_of(request), "restored")
    return entry_of(folder)


@router.route(
    "GET /api/bin",
    "List the binned folders",
    {200: ("The folders", FoldersInBin)},
    needs="signed-in",
)
def list_folders(request: Request) -> FoldersInBin:
    return FoldersInBin(
        folders=binning.folders_in_bin(service_of(request).data, caller_of(request))
    )
