"""Who sells and who buys, and their identifiers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.names import Name, Names, are_alike, name_key
from liasse.extraction.fields.surroundings import label_features, place_features
from liasse.extraction.paper_type import Paper
from liasse.extraction.scoring import Candidate, graded, holding
from liasse.models.fields import Reason

_MOST_IDENTIFIERS = 12
_SELLER_REASONS: dict[Reason, set[str]] = {
    "labelled": {"labelled seller", "labelled holder"},
    "legal-notice": {"legal notice"},
    "letterhead": {"names a site", "address and contacts", "first name", "tallest"},
    "repeated": {"mentions < 3", "mentions < 4", "mentions >= 4"},
}
_BUYER_REASONS: dict[Reason, set[str]] = {
    "labelled": {"labelled buyer"},
    "address-window": {"addressed"},
}


def find_parties(paper: Paper, paper_type: str) -> dict[str, TextField | None]:
    names = Names(paper).all
    clients = [name for name in names if _is_client(paper, name)]
    is_a_purchase = bool(clients) and not _is_a_sale(names, clients)
    buying = {name.key for name in (clients if is_a_purchase else ())} | _labelled_buyers(names)
    sellers = [name for name in names if (name.fuller or name).key not in buying]
    seller = paper.choose("seller", [_candidate(name, _SELLER_REASONS) for name in sellers])
    own = _mentions(names, seller)
    buyers = [
        _candidate(name, _BUYER_REASONS, list(_beside_seller(paper, name, own)))
        for name in (clients if is_a_purchase else names)
        if name not in own
    ]
    buyer = paper.choose("buyer", buyers, [paper_type], [seller], can_be_absent=not is_a_purchase)
    if buyer and is_a_purchase:
        buyer = buyer._replace(confidence=1, reasons=("client", *buyer.reasons))
    mentions = {"seller": own, "buyer": _mentions(names, buyer)}
    return {"seller": seller, "buyer": buyer, **_identifiers(paper, mentions, seller, buyer)}


def find_holder(paper: Paper) -> TextField | None:
    """Of a bank account."""
    return paper.choose("holder", [_candidate(name, _SELLER_REASONS) for name in Names(paper).all])


def _candidate(
    name: Name, reasons: dict[Reason, set[str]], more: list[str] | None = None
) -> Candidate:
    holds = [reason for reason, signs in reasons.items() if signs.intersection(name.features)]
    shown = name.fuller or name
    return Candidate(shown.text, shown.cell[:2], name.features + (more or []), holds, shown.key)


def _labelled_buyers(names: list[Name]) -> set[str]:
    """The keys of those that a label plainly calls the buyer."""
    own = [name for name in names if "labelled buyer" in name.features]
    other = [
        name for name in names if {"labelled seller", "legal notice"}.intersection(name.features)
    ]
    return {name.key for name in own} - {name.key for name in other}


def _is_client(paper: Paper, name: Name) -> bool:
    if paper.client is None or "two lines" in name.features:
        return False
    key = name_key(paper.client.name)
    return are_alike(key, name.key) and 0.6 < len(name.key) / max(1, len(key)) < 1.7


def _is_a_sale(names: list[Name], clients: list[Name]) -> bool:
    """The client buys, unless the paper says that it sells or that somebody else buys."""
    own = {feature for name in clients for feature in name.features}
    if "labelled buyer" in own:
        return False
    is_anothers = any({"labelled buyer", "addressed"} <= set(name.features) for name in names)
    return is_anothers or bool(own & {"labelled seller", "labelled holder", "legal notice"})


def _mentions(names: list[Name], party: TextField | None) -> list[Name]:
    """The chosen one first."""
    key = name_key(party.value) if party else ""
    alike = [name for name in names if party and are_alike(key, name.key)]
    return sorted(alike, key=lambda name: not party or name.cell.start != party.span[0])


def _beside_seller(paper: Paper, name: Name, sellers: list[Name]) -> Iterator[str]:
    if not sellers:
        return
    own, theirs = (paper.transcript.box(each.block[0]) for each in (name, sellers[0]))
    side = (
        "right of"
        if own.left > theirs.left + 0.2
        else "left of"
        if own.left < theirs.left - 0.2
        else "in line with"
    )
    yield graded(f"{side} the seller, lower by", own.top - theirs.top, -0.02, 0.02, 0.08, 0.3)
    for seller in sellers:
        if name.block[0] in seller.block[:4] and "address at 0" not in seller.features:
            yield f"line {seller.block.index(name.block[0])} of the seller"
            return


def _identifiers(
    paper: Paper, mentions: dict[str, list[Name]], *parties: TextField | None
) -> dict[str, TextField | None]:
    numbers = of_type(paper.found.entities, "siret", "siren", "vat")[:_MOST_IDENTIFIERS]
    candidates = []
    for number in numbers:
        cell = paper.transcript.cell_at(number.start)
        features = [
            number.type,
            f"check {number.check}",
            *label_features(paper.transcript, number.start, number.end),
            *place_features(paper.transcript, number.start, number.end),
            *holding(the_only_firm=len(set(map(_firm, numbers))) == 1),
        ]
        for role, names in mentions.items():
            lines = [name.block.index(cell) for name in names if cell in name.block]
            features += [graded(f"lines under the {role}", min(lines), 1, 4, 6)] if lines else []
        reasons: list[Reason] = ["check-digits"] if number.check in {"valid", "repaired"} else []
        span = number.start, number.end
        candidates.append(Candidate(number.value, span, features, reasons, _firm(number)))
    seller = paper.choose("sellerId", candidates, premises=parties)
    taken = next((each.key for each in candidates if seller and each.span == seller.span), None)
    rest = [replace(each) for each in candidates if each.key != taken]
    return {"sellerId": seller, "buyerId": paper.choose("buyerId", rest, premises=parties)}


def _firm(number: Entity) -> str:
    return firm_of(number.value)


def firm_of(identifier: str) -> str:
    """A SIRET and a French VAT number both hold the firm's SIREN."""
    match = re.fullmatch(r"FR\w\w(\d{9})|(\d{9})\d{5}", identifier)
    return (match[1] or match[2]) if match else identifier
