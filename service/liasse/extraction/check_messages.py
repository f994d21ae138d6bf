"""What each of a folder's checks says, in English and in French."""

import re
from collections.abc import Mapping

from stdnum import iban

_MESSAGES = {
    "iban-changed": (
        "{seller} gives different bank accounts: {ibans}. "
        "Before paying, call them on a number that you already have.",
        "{seller} indique des comptes bancaires différents : {ibans}. "
        "Avant de payer, appelez ce fournisseur à un numéro que vous connaissez déjà.",
    ),
    "duplicate": (
        "These are the same document: {files}. Count it only once.",
        "Il s’agit du même document : {files}. Ne le comptez qu’une fois.",
    ),
    "totals-mismatch": (
        "In {files}, {net} plus {tax} of tax makes {expected}, but the total is {total}.",
        "Dans {files}, {net} HT plus {tax} de TVA font {expected}, mais le total est de {total}.",
    ),
    "xml-mismatch": (
        "In {files}, the {field} is {xml} in the embedded XML but {page} on the page. "
        "Ask the sender which holds.",
        "Dans {files}, le champ « {field} » vaut {xml} dans le XML joint mais {page} sur la page. "
        "Demandez à l’émetteur lequel fait foi.",
    ),
    "expired-id": (
        "The identity document in {files} expired on {expiryDate}. Ask for a current one.",
        "La pièce d’identité {files} a expiré le {expiryDate}. Demandez-en une qui soit valide.",
    ),
    "invalid-identifier": (
        "In {files}, the {type} {value} fails its check digits. Compare it with the paper.",
        "Dans {files}, la clé de contrôle de {value} ({type}) est fausse. Vérifiez l’original.",
    ),
}
_NOUNS = {
    "vat": ("VAT number", "n° de TVA"),
    "nir": ("social security number", "n° de sécurité sociale"),
    "mrz": ("machine-readable zone", "bande de lecture optique"),
    "number": ("number", "numéro"),
    "date": ("date", "date"),
    "total": ("total", "total"),
    "currency": ("currency", "devise"),
}
_MOST_NAMED = 5


def check_message(code: str, files: list[str], details: Mapping[str, object], lang: str) -> str:
    french = lang == "fr"
    shown = {name: _shown(value, french) for name, value in details.items()}
    for name in {"type", "field"} & shown.keys():
        shown[name] = _NOUNS[shown[name]][french] if shown[name] in _NOUNS else shown[name].upper()
    return _MESSAGES[code][french].format(files=_shown(files, french), **shown)


def _shown(value: object, french: bool) -> str:
    if isinstance(value, list):
        return ", ".join(_shown(each, french) for each in value[:_MOST_NAMED]) + (
            "…" if len(value) > _MOST_NAMED else ""
        )
    text = str(value)
    if iban.is_valid(text):
        return iban.format(text)
    if french and re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return "/".join(reversed(text.split("-")))
    if french and re.fullmatch(r"-?\d+\.\d\d", text):
        return re.sub(r"(?<=\d)(?=(\d{3})+\.)", "\xa0", text).replace(".", ",")
    return text
