import json
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import liasse
from liasse.api.routes.site import FRONTEND
from liasse.checks import CHECKS
from liasse.extraction.papers import FIELDS, PAPER_TYPES
from liasse.locales import catalogue
from liasse.models.entities import EntityType
from liasse.models.people import SaleRole
from liasse.models.sale import ReportKind, Role

PACKAGE = Path(liasse.__file__).parent
SOURCE = "".join(path.read_text() for path in PACKAGE.rglob("*.py"))
PAGE = "".join(path.read_text() for path in FRONTEND.rglob("*.js"))
# What a library says of a fault is in English.
ENGLISH_BLANKS = {"cause", "reason"}


def blanks(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def test_french_has_every_label_and_fills_no_unknown_blank():
    english, french = catalogue("en"), catalogue("fr")
    shown = {key for key in english if not re.fullmatch(r"error\..*(?<!summary)|.*\.detail", key)}
    assert shown - french.keys() == set()
    for key, message in french.items():
        assert blanks(message) <= blanks(english[key]), key
        assert not (key.startswith("error.") and blanks(message) & ENGLISH_BLANKS), key


def test_every_error_that_the_page_can_show_has_french():
    """It shows a code's summary, or for a few codes the server's own message."""
    errors = [key.split(".")[1:] for key in catalogue("en") if key.startswith("error.")]
    worded = json.loads(re.search(r"WORDED_BY_THE_SERVER = (.*);", PAGE)[1])
    commands = "".join(path.read_text() for path in (PACKAGE / "cli").glob("*.py"))
    keys = {f"error.{code}.summary" for code, _ in errors}
    for key in (f"{code}.{name}" for code, name in errors if code in worded):
        is_only_a_commands = 0 < commands.count(f'"{key}"') == SOURCE.count(f'"{key}"')
        if not is_only_a_commands:
            keys.add(f"error.{key}")
    assert keys - catalogue("fr").keys() == set()
    assert keys - catalogue("en").keys() == set()


def test_every_code_that_the_page_can_show_has_a_label():
    names = {
        "entity": [*get_args(EntityType), "amount", "mrz"],
        "noun": [*get_args(EntityType), "amount", "mrz"],
        "party-role": [*get_args(Role), *get_args(SaleRole)],
        "report-kind": get_args(ReportKind),
    }
    keys = {f"{table}.{name}" for table in names for name in names[table]}
    keys |= set(re.findall(r'labelOf\("([^"]+)"', PAGE))
    warnings = re.findall(r'DocumentWarning\.(?:of|caused_by)\(\s*"([^"]+)"', SOURCE)
    keys |= {f"warning.{code}.summary" for code in warnings}
    assert keys - catalogue("fr").keys() == set()


def test_every_type_field_and_check_has_its_labels():
    keys = {f"field.{name}" for name in FIELDS}
    keys |= {f"type.{name}.{part}" for name in PAPER_TYPES for part in ("title", "name")}
    keys |= {f"check.{rule.code}.{part}" for rule in CHECKS for part in ("title", "message")}
    assert keys - catalogue("en").keys() == set()


def test_every_error_and_warning_that_is_raised_has_its_message():
    errors = re.findall(r'(?:Liasse|Retryable)Error\(\s*"([^"]+)"', SOURCE)
    warnings = re.findall(r'DocumentWarning\.of\(\s*"([^"]+)"', SOURCE)
    assert errors
    assert warnings
    keys = {f"error.{key}" for key in errors} | {f"warning.{code}.detail" for code in warnings}
    assert keys - catalogue("en").keys() == set()


def test_a_refusal_is_in_the_language_asked_for(server):
    reply = server.http.get(
        f"/api/folders/demo/files/{'0' * 64}", headers={"Accept-Language": "fr-FR,fr;q=0.9"}
    )
    french = {text for key, text in catalogue("fr").items() if key.startswith("error.not-found")}
    assert reply.json()["error"]["message"] in french
