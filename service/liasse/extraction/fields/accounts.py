"""The bank accounts that a paper gives."""

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.field import TextField
from liasse.extraction.transcript import Transcript

_DEBIT_REACH = 120


def ibans_in(entities: list[Entity]) -> list[Entity]:
    """Those that fail their check digits come last."""
    return sorted(of_type(entities, "iban"), key=lambda each: each.check == "invalid")


def payee_accounts(transcript: Transcript, entities: list[Entity]) -> list[Entity]:
    """Without the customer's own, which a notice of direct debit quotes."""
    return [
        each
        for each in ibans_in(entities)
        if "debit" not in transcript.meanings_in(max(0, each.start - _DEBIT_REACH), each.start)
    ]


def iban_field(accounts: list[Entity]) -> dict[str, TextField]:
    if not accounts:
        return {}
    first = accounts[0]
    return {"iban": TextField(first.value, (first.start, first.end))}
