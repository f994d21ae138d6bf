"""Who reads and who edits a folder."""

from liasse.models.users import FolderRole, Members
from liasse.store.paths import Folder
from liasse.store.records import load_strictly, write_json


def read_roles(folder: Folder) -> dict[str, FolderRole]:
    """By the user's id. Raises DamagedFileError."""
    stored = load_strictly(Members, folder.located().members)
    return stored.roles if stored else {}


def set_role(folder: Folder, user_id: str, role: FolderRole | None) -> None:
    """None takes it away. The caller holds the folder's lock. Raises DamagedFileError."""
    roles = {each: held for each, held in read_roles(folder).items() if each != user_id}
    write_json(Members(roles=roles | {user_id: role} if role else roles), folder.members)
    folder.data.renew_lessons_token()
