import re
from pathlib import Path
from string import Formatter

import liasse
from liasse.checks import CHECKS
from liasse.extraction.papers import FIELDS, PAPER_TYPES
from liasse.locales import catalogue

SOURCE = "".join(path.read_text() for path in Path(liasse.__file__).parent.rglob("*.py"))


def blanks(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def test_french_has_every_label_and_fills_no_unknown_blank():
    english, french = catalogue("en"), catalogue("fr")
    shown = {key for key in english if not re.fullmatch(r"error\..*(?<!summary)|.*\.detail", key)}
    assert shown - french.keys() == set()
    for key, message in french.items():
        assert blanks(message) <= blanks(english[key]), key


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
