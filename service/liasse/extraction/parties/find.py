"""The seller, then the buyer, then their identifiers."""

from collections.abc import Iterable, Iterator

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.surroundings import label_features, place_features
from liasse.extraction.paper_type import Paper
from liasse.extraction.parties.features import described_mentions
from liasse.extraction.parties.keys import are_alike, firm_of, name_key, without_civility
from liasse.extraction.parties.mentions import Mention
from liasse.extraction.scoring import Candidate, graded, holding
from liasse.models.fields import Reason

_MOST_IDENTIFIERS = 12
_ANOTHER_COLUMN = 0.2
_SELLS = ("labelled seller", "labelled holder", "legal notice")
_SELLER_REASONS: dict[Reason, tuple[str, ...]] = {
    "labelled": ("labelled seller", "labelled holder"),
    "legal-notice": ("legal notice",),
    "letterhead": ("names a site", "address and contacts", "first name", "tallest"),
    "repeated": ("mentions < 3", "mentions < 4", "mentions >= 4"),
}
_BUYER_REASONS: dict[Reason, tuple[str, ...]] = {
    "labelled": ("labelled buyer",),
    "address-window": ("addressed",),
}


def find_parties(paper: Paper, paper_type: str) -> dict[str, TextField | None]:
    names = described_mentions(paper)
    clients = _client_as_buyer(paper, names)
    buying = {name.key for name in clients} | _labelled_buyers(names)
    sellers = [name for name in names if (name.fuller or name).key not in buying]
    # A marketplace prints its own letterhead and legal notice, and says which firm has sold.
    named = [
        name.key
        for name in sellers
        if name.has("labelled seller") and name.has("has legal-form") and name.has("addressed")
    ]
    if named:
        sellers = [name for name in sellers if any(are_alike(key, name.key) for key in named)]
    seller = paper.choose("seller", [_candidate(name, _SELLER_REASONS) for name in sellers])
    own = _mentions_of(seller, names)
    buyers = [
        _candidate(name, _BUYER_REASONS, _beside_seller(paper, name, own))
        for name in clients or (each for each in names if each not in own)
    ]
    buyer = paper.choose("buyer", buyers, [paper_type], [seller], can_be_absent=not buying)
    if buyer and clients:
        buyer = buyer._replace(confidence=1, reasons=("client", *buyer.reasons))
    mentions = {"seller": own, "buyer": _mentions_of(buyer, names)}
    return {"seller": seller, "buyer": buyer, **_identifiers(paper, mentions, [seller, buyer])}


def find_holder(paper: Paper) -> TextField | None:
    """Of a bank account."""
    names = described_mentions(paper)
    return paper.choose("holder", [_candidate(name, _SELLER_REASONS) for name in names])


def _candidate(
    name: Mention, reasons: dict[Reason, tuple[str, ...]], more: Iterable[str] = ()
) -> Candidate:
    holds = [reason for reason, signs in reasons.items() if name.has(*signs)]
    shown = name.fuller or name
    text = without_civility(shown.text) if shown.has("holds person") else shown.text
    span = shown.cell.start + len(shown.text) - len(text), shown.cell.end
    return Candidate(text, span, [*name.features, *more], holds, shown.key)


def _labelled_buyers(names: list[Mention]) -> set[str]:
    """By their first mention: a payment slip at the foot is addressed to the seller."""
    firsts = {name.key: name for name in reversed(names)}
    sellers = {name.key for name in names if name.has("labelled seller", "legal notice")}
    return {key for key, name in firsts.items() if name.has("labelled buyer")} - sellers


def _client_as_buyer(paper: Paper, names: list[Mention]) -> list[Mention]:
    """Its mentions, unless the paper says that it sells or that somebody else buys."""
    key = name_key(paper.client.name) if paper.client else ""
    clients = [
        name for name in names if key and are_alike(key, name.key) and not name.has("two lines")
    ]
    if any(name.has("labelled buyer") for name in clients):
        return clients
    is_anothers = any(name.has("labelled buyer") for name in names)
    return [] if is_anothers or any(name.has(*_SELLS) for name in clients) else clients


def _mentions_of(party: TextField | None, names: list[Mention]) -> list[Mention]:
    """The chosen one first."""
    if party is None:
        return []
    key, start = name_key(party.value), party.span[0]
    alike = [name for name in names if are_alike(key, (name.fuller or name).key)]
    return sorted(alike, key=lambda name: name.cell.start != start)


def _beside_seller(paper: Paper, name: Mention, sellers: list[Mention]) -> Iterator[str]:
    if not sellers:
        return
    own, theirs = (paper.transcript.box(each.block[0]) for each in (name, sellers[0]))
    shift = own.left - theirs.left
    side = (
        "in line with" if abs(shift) <= _ANOTHER_COLUMN else "right of" if shift > 0 else "left of"
    )
    yield graded(f"{side} the seller, lower by", own.top - theirs.top, -0.02, 0.02, 0.08, 0.3)
    for seller in sellers:
        if name.block[0] in seller.block[:4] and not seller.has("address at 0"):
            yield f"line {seller.block.index(name.block[0])} of the seller"
            return


def _identifiers(
    paper: Paper, mentions: dict[str, list[Mention]], parties: list[TextField | None]
) -> dict[str, TextField | None]:
    numbers = of_type(paper.found.entities, "siret", "siren", "vat")[:_MOST_IDENTIFIERS]
    shared = holding(the_only_firm=len({firm_of(each.value) for each in numbers}) == 1)
    candidates = [
        Candidate(
            each.value,
            (each.start, each.end),
            [*shared, *_of_identifier(paper, each, mentions)],
            ["check-digits"] if each.check in {"valid", "repaired"} else [],
            firm_of(each.value),
        )
        for each in numbers
    ]
    seller = paper.choose("sellerId", candidates, premises=parties[:1])
    rest = [each for each in candidates if not seller or each.key != firm_of(seller.value)]
    return {"sellerId": seller, "buyerId": paper.choose("buyerId", rest, premises=parties)}


def _of_identifier(
    paper: Paper, number: Entity, mentions: dict[str, list[Mention]]
) -> Iterator[str]:
    yield from (number.type, f"check {number.check}")
    yield from label_features(paper.transcript, number.start, number.end)
    yield from place_features(paper.transcript, number.start, number.end)
    cell = paper.transcript.cell_at(number.start)
    for role, names in mentions.items():
        if lines := [name.block.index(cell) for name in names if cell in name.block]:
            yield graded(f"lines under the {role}", min(lines), 1, 4, 6)
