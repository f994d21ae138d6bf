"""Routes that say who reads and who edits a folder."""

from starlette.requests import Request

from liasse.api.recording import author_of
from liasse.api.requests import JsonBody
from liasse.api.router import DONE, FOLDER, Reply, Router
from liasse.api.service import folder_of
from liasse.documents.learning import passing_on_lessons
from liasse.models.base import Model
from liasse.models.history import Action
from liasse.models.users import FolderRole
from liasse.store import folders, history, members, users

router = Router()


class ChosenRole(JsonBody):
    role: FolderRole


class Member(Model):
    name: str
    role: FolderRole


class MemberList(Model):
    """Administrators edit every folder, whether or not they are listed."""

    members: list[Member]


_MEMBERS: dict[int, Reply] = {200: ("Its members", MemberList)}


@router.route(f"GET {FOLDER}/members", "List its members", _MEMBERS, needs="reader")
def list_all(request: Request) -> MemberList:
    folder = folders.require(folder_of(request))
    roles, everyone = members.read_roles(folder), users.read_users(folder.data)
    return MemberList(
        members=[
            Member(name=user.name, role=roles[user.id]) for user in everyone if user.id in roles
        ]
    )


@router.route(
    f"PUT {FOLDER}/members/{{name}}",
    "Give a user access",
    _MEMBERS,
    needs="editor",
    action="recorded-by-handler",
)
def give(request: Request, body: ChosenRole) -> MemberList:
    _set_role(request, body.role)
    return list_all(request)


@router.route(
    f"DELETE {FOLDER}/members/{{name}}",
    "Take it away",
    DONE,
    needs="editor",
    action="recorded-by-handler",
)
def take_away(request: Request) -> None:
    _set_role(request, None)


def _set_role(request: Request, role: FolderRole | None) -> None:
    folder = folder_of(request)
    user = users.require(users.read_users(folder.data), request.path_params["name"])
    with passing_on_lessons(folder), folder.changing():
        if members.read_roles(folders.require(folder)).get(user.id) == role:
            return
        members.set_role(folder, user.id, role)
        action: Action = "member-set" if role else "member-removed"
        history.record_under_lock(folder, author_of(request), action, member=user.name, role=role)
    folders.announce_to_same_client(folder)
