"""A paper's type, by its title and by what it holds."""

from collections.abc import Iterator

from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.field import TextField
from liasse.extraction.paper_type import Paper
from liasse.extraction.papers import PAPER_TYPES
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import ANY_LAYOUT, Candidate, graded, holding
from liasse.extraction.titles import TERMS_OF_SALE, Title, titles_of

_WORDS = (
    "number",
    "issue-date",
    "invoice",
    "credit-note",
    "receipt",
    "due-date",
    "holder",
    "dunning",
    "buyer",
    "expiry",
    "quantity",
    "surname",
    "registration",
    "greeting",
    "card",
    "opening",
    "closing",
)
_TIME = LazyPattern(r"\b\d\d?[:h]\d\d\b")
_HEAD = 4000
_TICKET_LENGTH = 1000
_WORTH_A_LOOK = 0.15
_UNSETTLED = 0.5
_WHOLE_PAPER = (0, 1)


def classify(paper: Paper) -> TextField:
    transcript = paper.transcript
    if not transcript.cells:
        return TextField("other", _WHOLE_PAPER)
    if of_type(paper.found.entities, "mrz") and not paper.has_total:
        return TextField("identity", _WHOLE_PAPER, 1, ("check-digits",))
    for each in PAPER_TYPES.values():
        if each.proves_itself(paper) and not _is_titled_a_bill(paper):
            return TextField(each.name, _WHOLE_PAPER, 1, ("adds-up",))
    first_page = next(span for span in transcript.page_spans if span[1] > span[0])
    titles = titles_of(transcript, *first_page)
    weights = paper.scorer.weights.get("type", {}).get(ANY_LAYOUT, {})
    learnt = {feature.partition(":")[0] for feature in weights}
    for title in titles[:1]:
        if learnt and title.name in PAPER_TYPES and title.name not in learnt:
            # A type that was added after the weights were fitted is known by its title alone.
            return TextField(title.name, title.term.span, 1, ("labelled",))
    titled = {title.name.replace(TERMS_OF_SALE, "other"): title for title in reversed(titles)}
    possible = [
        each
        for name, each in PAPER_TYPES.items()
        if (name in titled or each.may_be_untitled(paper)) and (not learnt or name in learnt)
    ]
    if len(possible) == 1:
        # A few words with an amount may be a ticket that could hardly be read.
        is_suspect = paper.money and len(transcript.text) < _TICKET_LENGTH and not titles
        return TextField(possible[0].name, _WHOLE_PAPER, _UNSETTLED if is_suspect else 1)
    traits = [*_traits(paper), f"titled {titles[0].name}" if titles else f"untitled {paper.layout}"]
    candidates = []
    for each in possible:
        own = list(_of_title(titled[each.name], titles)) if each.name in titled else []
        own += _counted("own cue", transcript.count_distinct(f"{each.name}-cue"))
        kinds = [each.name, *holding(bill=each.is_bill)]
        crossed = (f"{kind}: {feature}" for kind in kinds for feature in (*traits, *own))
        candidates.append(
            Candidate(each.name, _WHOLE_PAPER, [*own, *kinds, *crossed], ["labelled"])
        )
    best = paper.choose("type", candidates, can_be_absent=False) or TextField("other", _WHOLE_PAPER)
    return _giving_a_bill_the_doubt(paper, best, is_titled=best.value in titled)


def _giving_a_bill_the_doubt(paper: Paper, best: TextField, *, is_titled: bool) -> TextField:
    """A bill that is taken for something else loses its values, and its place in the books."""
    bills = [each for each in best.alternatives if PAPER_TYPES[each.value].is_bill]
    if PAPER_TYPES[best.value].is_bill or not paper.amount_roles:
        return best
    if paper.has_total and sum(each.confidence for each in bills) > _WORTH_A_LOOK:
        return bills[0]
    if is_titled:
        return best
    transcript = paper.transcript
    asks_to_be_paid = transcript.terms("invoice") and of_type(paper.found.entities, "iban")
    if best.value == "letter" and asks_to_be_paid and not transcript.terms("dunning"):
        return best._replace(value="invoice", confidence=_UNSETTLED)
    return best._replace(confidence=min(best.confidence, _UNSETTLED)) if bills else best


def _is_titled_a_bill(paper: Paper) -> bool:
    """A bill may show its customer's account. A deed may say "Quittance", with no total."""
    if not (paper.has_total or paper.may_be_a_statement):
        return False
    titles = titles_of(paper.transcript, 0, paper.statement_table.start)
    return any(each.name in PAPER_TYPES and PAPER_TYPES[each.name].is_bill for each in titles[:1])


def _counted(name: str, count: int) -> list[str]:
    return [f"{name} x{least}" for least in (1, 2, 3, 5) if count >= least]


def _of_title(title: Title, titles: list[Title]) -> Iterator[str]:
    yield "own title"
    yield graded("title size", title.prominence, 0.9, 1.15, 1.5)
    yield graded("title row", title.row, 3, 10, 20)
    yield graded("title against the best", title.prominence / titles[0].prominence, 0.7, 0.95, 1)
    yield from holding(first_title=title.row == min(each.row for each in titles))


def _traits(paper: Paper) -> Iterator[str]:
    transcript, entities = paper.transcript, paper.found.entities
    head = transcript.text[:_HEAD]
    yield paper.layout
    yield graded("length", len(transcript.text), 300, 1000, 2500, 8000)
    yield graded("rows of amounts", len(paper.sums.rows), 1, 2, 4, 12)
    long_cells = sum(size for cell in transcript.cells if (size := cell.end - cell.start) > 60)
    yield graded("prose", long_cells / len(transcript.text), 0.1, 0.4, 0.7)
    for name in PAPER_TYPES:
        yield from _counted(f"cue of {name}", transcript.count_distinct(f"{name}-cue"))
    yield from (
        f"says {meaning}" for meaning in transcript.meanings_in(0, _HEAD) if meaning in _WORDS
    )
    yield from (f"a {role}" for role in paper.amount_roles)
    yield from (
        f"has {kind}"
        for kind in {each.type for each in entities} & {"iban", "bic", "nir", "vat", "siret"}
    )
    titles_start = next((each.start for each in transcript.terms("invoice")), len(head))
    yield from holding(
        has_a_total=paper.has_total,
        negative_total=paper.has_a_negative_total,
        has_a_time=0 < len(_TIME.findall(head)) < 5,
        tax_adds_up=paper.sums.has_a_tax_that_adds_up,
        letter_that_duns=transcript.terms("letter-cue")
        and "dunning" in transcript.meanings_in(0, titles_start),
        many_dates=len(of_type(entities, "date")) > 7,
    )
