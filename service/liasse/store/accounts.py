"""The accounts that people have chosen for a folder's suppliers and customers."""

from collections.abc import Iterable

from liasse.models.books import AccountChoice, AccountChoices
from liasse.store.folders import require
from liasse.store.paths import Folder
from liasse.store.records import load_record, save_record


def choices_for(folders: Iterable[Folder]) -> list[AccountChoice]:
    """The latest last. Raises DamagedFileError."""
    choices = (choice for each in folders for choice in _choices_in(each))
    return sorted(choices, key=lambda choice: choice.timestamp)


def save_choice(folder: Folder, choice: AccountChoice) -> None:
    with folder.changing():
        kept = [each for each in _choices_in(require(folder)) if set(each.keys) - set(choice.keys)]
        save_record(AccountChoices(choices=[*kept, choice]), folder.accounts)


def _choices_in(folder: Folder) -> list[AccountChoice]:
    stored = load_record(AccountChoices, folder.accounts)
    return stored.choices if stored else []
