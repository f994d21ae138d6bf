"""Matching, from the best proof to the least. What could be read in two ways is left alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from liasse.matching.evidence import Evidence
from liasse.matching.index import PaperIndex
from liasse.matching.rivals import assign, only_sum, unrivalled
from liasse.matching.sides import PAYROLL, BankLine, Match, Matching, Payable
from liasse.models.reconciliation import Reason

_MOST_SUGGESTED = 10
_ROUND_SUM = 10_00
_LONGEST_WAIT_FOR_A_CHEQUE = 75  # Days.


def match_lines(
    lines: Sequence[BankLine],
    papers: Sequence[Payable],
    decided: Mapping[BankLine, Sequence[Payable]] = {},
    refused: Mapping[BankLine, Sequence[Payable]] = {},
) -> Matching:
    """`decided` is what a person says that lines pay, even nothing; `refused` what they do not."""
    matcher = _Matcher(lines, papers, refused)
    for line, paid in decided.items():
        matcher.link(line, paid, ("person",))
    matcher.match_equal_amounts(matcher.cited_papers)
    matcher.match_sums(matcher.cited_papers)
    matcher.match_equal_amounts(matcher.papers_of_party)
    matcher.match_equal_amounts(matcher.papers_named_loosely)
    matcher.match_sums(matcher.papers_of_party)
    matcher.match_sums(matcher.payslips)
    matcher.match_foreign()
    matcher.match_parts()
    matcher.match_printed()
    matcher.match_unnamed()
    suggestions = {line: matcher.suggestions_for(line) for line in matcher.open_lines}
    return Matching(matcher.matches, suggestions)


def _fits(evidence: Evidence) -> bool:
    return evidence.is_timely and not evidence.cites_another


class _Matcher:
    def __init__(
        self,
        lines: Sequence[BankLine],
        papers: Sequence[Payable],
        refused: Mapping[BankLine, Sequence[Payable]],
    ) -> None:
        self._lines = sorted((each for each in lines if each.amount), key=lambda each: each.paid_on)
        self._index, self._refused = PaperIndex(papers), refused
        self._paid: Counter[Payable] = Counter()
        self._evidence: dict[tuple[BankLine, Payable], Evidence] = {}
        self.matches: dict[BankLine, Match] = {}

    @property
    def open_lines(self) -> list[BankLine]:
        return [each for each in self._lines if each not in self.matches]

    def link(self, line: BankLine, papers: Sequence[Payable], reasons: Iterable[Reason]) -> None:
        self.matches[line] = Match(tuple(papers), tuple(dict.fromkeys(reasons)))
        for paper in papers:
            is_alone = len(papers) == 1 and not paper.is_foreign_to(line)
            self._paid[paper] += line.amount if is_alone else paper.expected

    def match_equal_amounts(self, candidates_of: Callable[[BankLine], list[Evidence]]) -> None:
        pairs = [
            each
            for line in self.open_lines
            for each in candidates_of(line)
            if line.amount in each.paper.amounts and not each.paper.is_foreign_to(line)
            if each.is_cited or _fits(each)
        ]
        for each in assign(pairs):
            self.link(each.line, [each.paper], [_amount_reason(each), *each.reasons])

    def papers_named_loosely(self, line: BankLine) -> list[Evidence]:
        """By initials or an abbreviation, or by a name that the paper prints elsewhere."""
        return [
            each
            for each in filter(_fits, self._open(line, self._of_same_amount(line)))
            if each.paper.kind == "payslip" or not self._index.names_another(line, each.paper)
            if each.is_named or each.is_on_paper
        ]

    def cited_papers(self, line: BankLine) -> list[Evidence]:
        papers = [*self._index.cited_by(line), *self._index.of_named_parties(line)]
        return [each for each in self._open(line, dict.fromkeys(papers)) if each.is_cited]

    def papers_of_party(self, line: BankLine) -> list[Evidence]:
        papers = self._open(line, self._index.of_named_parties(line))
        return [each for each in papers if each.is_timely or _is_earlier_credit(each)]

    def payslips(self, line: BankLine) -> list[Evidence]:
        papers = self._index.of_party(PAYROLL, line) if line.label.is_payroll else []
        return [each for each in self._open(line, papers) if each.is_timely]

    def match_sums(self, candidates_of: Callable[[BankLine], list[Evidence]]) -> None:
        """One payment for several papers, net of credit notes."""
        for line in self.open_lines:
            found = [each for each in candidates_of(line) if not each.paper.is_foreign_to(line)]
            if group := only_sum(found, lambda each: each.paper.expected, line.amount):
                is_net = any(each.paper.expected * line.amount < 0 for each in group)
                shared = [why for why in group[0].reasons if all(why in e.reasons for e in group)]
                papers = [each.paper for each in group]
                self.link(line, papers, ["net-of-credit" if is_net else "sum", *shared])

    def match_foreign(self) -> None:
        pairs = [
            each
            for line in self.open_lines
            for each in self._open(line, dict.fromkeys(self._maybe_foreign(line)))
            if each.paper.is_foreign_to(line) and each.paper.expected * line.amount > 0
        ]
        stated = [
            each
            for each in pairs
            if each.is_timely and abs(each.paper.expected) in each.line.label.amounts
            if each.is_named or each.is_on_paper
        ]
        for each in assign(stated):
            self.link(each.line, [each.paper], ["foreign-amount", *each.reasons])
        likely = [
            each
            for each in pairs
            if each.line not in self.matches and each.paper not in self._paid
            if each.is_named and (each.is_cited or each.is_within_days) and each.is_converted
        ]
        for each in unrivalled(likely):
            self.link(each.line, [each.paper], ["converted", *each.reasons])

    def match_parts(self) -> None:
        """Deposits and instalments."""
        instalments = defaultdict(list)
        for line in self.open_lines:
            papers = dict.fromkeys(
                [*self._index.of_named_parties(line), *self._index.cited_by(line)]
            )
            found = [each for each in self._weighed(line, papers) if self._could_be_part(each)]
            deposits = [each for each in found if self._is_deposit(each)]
            cited = [each for each in found if each.is_cited and each.is_named]
            if len(deposits) == 1:
                self.link(line, [deposits[0].paper], ["deposit", *deposits[0].reasons])
            elif len(cited) == 1:
                self.link(line, [cited[0].paper], ["part", *cited[0].reasons])
            else:
                for each in filter(_fits, found):
                    instalments[each.paper].append(each)
        for paper, parts in instalments.items():
            free = [each for each in parts if each.line not in self.matches]
            left = paper.expected - self._paid[paper]
            exact = [each for each in free if each.line.amount == left]
            group = exact[:1] or only_sum(free, lambda each: each.line.amount, left)
            for each in group:
                self.link(each.line, [paper], ["part", *each.reasons])

    def match_printed(self) -> None:
        pairs = [
            each
            for line in self.open_lines
            for each in self._open(line, self._index.of_named_parties(line))
            if each.is_printed
        ]
        for each in unrivalled(pairs):
            self.link(each.line, [each.paper], ["printed-amount", *each.reasons])

    def match_unnamed(self) -> None:
        """By amount and date alone, where the label has no name to go by and nothing competes."""
        pairs = [
            each
            for line in self.open_lines
            for each in self._open(line, self._of_same_amount(line))
            if each.is_timely
        ]
        for each in unrivalled(pairs):
            if each.line.amount == each.paper.expected and self._needs_no_name(each):
                self.link(each.line, [each.paper], ["amount", "date", "only-one"])

    def suggestions_for(self, line: BankLine) -> list[Payable]:
        papers = dict.fromkeys([*self._of_same_amount(line), *self._index.of_named_parties(line)])
        return [each.paper for each in self._open(line, papers)][:_MOST_SUGGESTED]

    def _needs_no_name(self, evidence: Evidence) -> bool:
        line, paper, label = evidence.line, evidence.paper, evidence.line.label
        if label.means == "cash" or not paper.date or evidence.cites_another:
            return False
        if paper.kind == "payslip":
            return not label.names and label.means != "card"
        if not label.names:
            is_soon = 0 <= evidence.days_after <= _LONGEST_WAIT_FOR_A_CHEQUE
            return is_soon and line.amount % _ROUND_SUM != 0 and not label.is_payroll
        # A shop's terminal often bears a name that its tickets do not.
        is_at_a_till = paper.kind == "receipt" and label.means in {"card", None}
        is_telling = line.amount % 100 != 0 and evidence.is_within_days
        is_anothers = self._index.names_another(line, paper)
        return is_at_a_till and is_telling and not is_anothers and not evidence.is_paid_in_cash

    def _could_be_part(self, evidence: Evidence) -> bool:
        line, paper = evidence.line, evidence.paper
        left = max(paper.total, paper.expected, key=abs) - self._paid[paper]
        is_within = line.amount * left > 0 and abs(line.amount) <= abs(left)
        return paper.kind == "invoice" and is_within and not paper.is_foreign_to(line)

    def _is_deposit(self, evidence: Evidence) -> bool:
        paper = evidence.paper
        is_before = evidence.days_after <= 0 and evidence.is_named
        return is_before and evidence.line.amount == paper.deposit

    def _of_same_amount(self, line: BankLine) -> list[Payable]:
        papers = self._index.of_amount(line.amount, line)
        return [each for each in papers if not each.is_foreign_to(line)]

    def _maybe_foreign(self, line: BankLine) -> Iterator[Payable]:
        yield from self._index.of_named_parties(line)
        for amount in sorted(line.label.amounts):
            yield from self._index.of_amount(amount if line.amount > 0 else -amount, line)

    def _open(self, line: BankLine, papers: Iterable[Payable]) -> list[Evidence]:
        """A paper of which only the deposit is paid is still open."""
        unpaid = (each for each in papers if self._paid.get(each) in {None, each.deposit})
        return self._weighed(line, unpaid)

    def _weighed(self, line: BankLine, papers: Iterable[Payable]) -> list[Evidence]:
        refused = self._refused.get(line, ())
        return [
            self._evidence.setdefault((line, paper), Evidence(line, paper))
            for paper in papers
            if paper not in refused
        ]


def _amount_reason(evidence: Evidence) -> Reason:
    paper, amount = evidence.paper, evidence.line.amount
    if amount == paper.total:
        return "amount"
    return "amount-due" if amount == paper.due else "other-reading"


def _is_earlier_credit(evidence: Evidence) -> bool:
    return evidence.paper.expected * evidence.line.amount < 0 and evidence.days_after >= 0
