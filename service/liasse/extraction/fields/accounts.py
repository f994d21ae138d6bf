"""The bank accounts that a paper gives."""

from collections.abc import Iterator

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.surroundings import place_features
from liasse.extraction.paper_type import Paper
from liasse.extraction.scoring import Candidate, graded, holding

_REACH = 140
_MOST_ACCOUNTS = 20
_CUES = frozenset({"debit", "transfer", "former", "new", "buyer", "holder", "bank"})


def ibans_in(paper: Paper) -> list[Entity]:
    return of_type(paper.found.entities, "iban")[:_MOST_ACCOUNTS]


def payee_accounts(paper: Paper) -> list[Entity]:
    """Without the customer's own, which a notice of direct debit quotes.

    No weight decides this: an account that the paper offers for a transfer is always the payee's.
    """
    return [
        account
        for account, cues in _with_cues(paper, ibans_in(paper))
        if "debit" not in cues or "transfer" in cues
    ]


def _with_cues(paper: Paper, accounts: list[Entity]) -> Iterator[tuple[Entity, list[str]]]:
    """With the meanings of the words that lead to it, the nearest last."""
    reached = 0
    for account in accounts:
        terms = paper.transcript.terms_in(max(reached, account.start - _REACH), account.start)
        yield account, [meaning for term in terms for meaning in sorted(term.meanings & _CUES)]
        reached = account.end


def find_iban(paper: Paper, accounts: list[Entity]) -> TextField | None:
    """The one to use, of those given."""
    candidates = []
    values = [each.value for each in accounts]
    for order, (account, cues) in enumerate(_with_cues(paper, accounts)):
        after = paper.transcript.meanings_in(account.end, account.end + 30) & {"former", "new"}
        features = [
            graded("order", order, 1, 2),
            *(f"before: {cue}" for cue in set(cues)),
            *(f"just before: {cue}" for cue in cues[-1:]),
            *(f"after: {cue}" for cue in after),
            *place_features(paper.transcript, account.start, account.end)[:1],
            *holding(invalid=account.check == "invalid", repeated=values.count(account.value) > 1),
        ]
        candidate = Candidate(account.value, (account.start, account.end), features)
        candidate.reasons += ["check-digits"] if account.check != "invalid" else []
        candidates.append(candidate)
    return paper.choose("iban", candidates, can_be_absent=False)
