"""The accounts that people have chosen for a folder's suppliers and customers."""

from liasse.models.books import AccountChoice, AccountChoices
from liasse.store.folders import of_same_client, require
from liasse.store.paths import Folder
from liasse.store.records import load_record, save_record


def choices_for(folder: Folder) -> list[AccountChoice]:
    """Of all its client's folders, the latest last. Raises DamagedFileError."""
    choices = (choice for each in of_same_client(folder) for choice in _choices_in(each))
    return sorted(choices, key=lambda choice: choice.timestamp)


def save_choice(folder: Folder, choice: AccountChoice) -> None:
    with folder.changing():
        kept = [each for each in _choices_in(require(folder)) if set(each.keys) - set(choice.keys)]
        save_record(AccountChoices(choices=[*kept, choice]), folder.accounts)


def _choices_in(folder: Folder) -> list[AccountChoice]:
    stored = load_record(AccountChoices, folder.accounts)
    return stored.choices if stored else []
