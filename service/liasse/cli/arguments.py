"""The commands and their arguments."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from liasse import __version__
from liasse.settings import ENV_PREFIX, Settings

_READING = (
    *("workers", "engine", "tesseract", "spacy_model"),
    *("timeout", "extract_timeout", "tries", "max_pages"),
)
_SERVING = {"host", "port", "token", "poll_interval", "ai_max_chars"}
_WORKING = [name for name in Settings.model_fields if name not in _SERVING]
_PAGES = ("data_dir", "broker", "workers", "timeout", "log_format", "log_file")
_FETCHING = ("data_dir", *_READING, "max_upload_mb", "host_delays", "fetch_timeout")


def _flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="liasse",
        description="Read scans, photos and PDFs in the background.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"liasse {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str,
        purpose: str,
        settings: Iterable[str],
        group: "argparse._SubParsersAction[argparse.ArgumentParser]" = commands,
    ) -> argparse.ArgumentParser:
        added = group.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        for setting in settings:
            field = Settings.model_fields[setting]
            default = field.get_default(call_default_factory=True)
            usual = f" (default: {default})" if default else ""
            added.add_argument(_flag(setting), help=f"{field.description}{usual}")
        return added

    command("serve", "run the API, the page and the workers", Settings.model_fields)
    command("worker", "run jobs, beside any number of others", _WORKING)
    command("celery", "read pages for the workers that name the same --broker", _PAGES)
    command("restart", "ask every worker to finish its pages and end", ["data_dir"])

    fetch = command("fetch", "download a list of URLs", _FETCHING)
    fetch.add_argument("list", metavar="LIST", help="a file with one id:url or URL a line, or -")
    target = fetch.add_mutually_exclusive_group(required=True)
    target.add_argument("--folder", help="read the downloads into the folder with this hash")
    target.add_argument("--out", type=Path, metavar="DIR", help="only save each under its id")
    fetch.add_argument("--delay", action="append", default=[], metavar="HOST=SECONDS")

    feeds = command("feeds", "list a folder's feeds, add one or remove one", ["data_dir"])
    feeds.add_argument("folder", help="the folder's hash")
    feeds.add_argument("--add", metavar="URL", help="subscribe to this RSS or Atom feed")
    feeds.add_argument("--remove", metavar="URL", help="unsubscribe")

    extract = command("extract", "read files, with no server", (*_READING, "max_upload_mb"))
    extract.add_argument("paths", nargs="+", type=Path, metavar="FILE-OR-DIR")
    form = extract.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one result a line, as JSON")
    form.add_argument("--markdown", action="store_true", help="print headings, lists and tables")
    extract.add_argument("--lang", default="", help="Tesseract languages, such as fra or fra+deu")
    extract.add_argument("--password", help="password of locked PDFs")

    status = command("status", "count what is read, pending and failed", ["data_dir"])
    status.add_argument("--json", action="store_true", help="print JSON")

    retry = command("retry", "run failed documents again", ["data_dir"])
    retry.add_argument("folder", nargs="?", help="the folder's hash")
    retry.add_argument("hashes", nargs="*", metavar="hash", help="just these, failed or not")
    retry.add_argument("--all", action="store_true", help="in every folder")
    retry.add_argument("--force", action="store_true", help="also those already read")
    retry.add_argument(
        "--extract-only",
        action="store_true",
        help="find the values of read documents again, with no OCR",
    )

    search = command("search", "find words, phrases or numbers", ["data_dir"])
    search.add_argument("query", nargs="+", metavar="WORD")
    search.add_argument("--folder", help="only in the folder with this hash")
    search.add_argument("--limit", type=int, default=20, help="most hits (default: 20)")
    search.add_argument("--json", action="store_true", help="print JSON")

    export = command("export", "write a folder as one file", ["data_dir"])
    export.add_argument("folder", help="the folder's hash")
    export.add_argument(
        "output", type=Path, help="a file ending in .xlsx, .csv, .pdf, .zip or .fec"
    )
    export.add_argument("--lang", choices=("fr", "en"), help="of the headings (default: fr)")
    export.add_argument(
        "--style", choices=("french", "international"), default="french", help="of a CSV file"
    )

    users = commands.add_parser("users", help="add, list or remove accounts", allow_abbrev=False)
    actions = users.add_subparsers(dest="action", required=True, metavar="ACTION")
    add = command("add", "make an account; its password is read on stdin", ["data_dir"], actions)
    add.add_argument("--admin", action="store_true", help="sees every folder, and keeps accounts")
    command("list", "list the accounts", ["data_dir"], actions)
    password = command("password", "set a password, read on stdin", ["data_dir"], actions)
    remove = command("remove", "remove an account", ["data_dir"], actions)
    remove.add_argument("--force", action="store_true", help="even the last administrator's")
    for action in (add, password, remove):
        action.add_argument("name", metavar="NAME")

    command(
        "cleanup",
        "clear orphan flags, partial uploads, and what has expired in the bin and the history",
        ["data_dir", "orphan_age", "history_days"],
    )
    doctor = command("doctor", "say what is installed, what is missing and how to get it", _WORKING)
    doctor.add_argument(
        "--verify", action="store_true", help="also check every original against its hash"
    )
    return parser


def parse_arguments() -> tuple[Settings, argparse.Namespace]:
    parser = build_parser()
    arguments = parser.parse_args()
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    try:
        settings = Settings(
            **{name: given[name] for name in Settings.model_fields if name in given}
        )
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        parser.error(f"{_flag(name)} (or {ENV_PREFIX}{name.upper()}): {first['msg']}")
    return settings, arguments
