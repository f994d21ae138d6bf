"""Routes that set bank lines beside their papers, and take a person's word on a line."""

from pydantic import Field
from starlette.requests import Request

from liasse.api.auth import caller_of
from liasse.api.recording import author_of
from liasse.api.requests import FolderHash, JsonBody
from liasse.api.router import FOLDER, Reply, Router
from liasse.api.service import folder_of
from liasse.books.reconciliation import Reconciler
from liasse.documents.contents import FolderContents
from liasse.models.reconciliation import Reconciliation
from liasse.store import folders

_LINES: dict[int, Reply] = {200: ("Its bank lines, and what is unpaid", Reconciliation)}

router = Router()


class PaidPaper(JsonBody):
    """`folderHash` is needed only for a paper in another of the client's folders."""

    folder_hash: FolderHash | None = None
    file_hash: str
    paper: int


class LineDecision(JsonBody):
    """With neither `pays` nor `needsNoPaper`, it unlinks the line."""

    pays: list[PaidPaper] = Field(default_factory=list)
    needs_no_paper: bool = False
    note: str = ""


@router.route(
    f"GET {FOLDER}/reconciliation", "Match its bank lines with papers", _LINES, needs="reader"
)
def reconciliation(request: Request) -> Reconciliation:
    return _reconciler(request).reconciliation()


@router.route(
    f"PUT {FOLDER}/reconciliation/{{line}}",
    "Say what a bank line pays",
    _LINES,
    needs="editor",
    action="reconciled",
)
def decide(request: Request, body: LineDecision) -> Reconciliation:
    own = folder_of(request).hash
    _reconciler(request).decide(
        request.path_params["line"],
        [(each.folder_hash or own, each.file_hash, each.paper) for each in body.pays],
        needs_no_paper=body.needs_no_paper,
        note=body.note,
        author=author_of(request),
    )
    return reconciliation(request)


@router.route(
    f"DELETE {FOLDER}/reconciliation/{{line}}",
    "Take that back",
    _LINES,
    needs="editor",
    action="reconciled",
)
def take_back(request: Request) -> Reconciliation:
    _reconciler(request).take_back(request.path_params["line"])
    return reconciliation(request)


def _reconciler(request: Request) -> Reconciler:
    return Reconciler(FolderContents.of(folders.require(folder_of(request)), caller_of(request)))
