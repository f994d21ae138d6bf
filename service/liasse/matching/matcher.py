"""Matching, from the best proof to the least. What could be read in two ways is left alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from liasse.matching.evidence import Evidence
from liasse.matching.index import PaperIndex
from liasse.matching.rivals import assign, only_sum, unrivalled
from liasse.matching.sides import BankLine, Match, Payable
from liasse.models.reconciliation import Reason

_MOST_SUGGESTED = 10
_ROUND_SUM = 10_00
_LONGEST_WAIT_FOR_A_CHEQUE = 75  # Days.


@dataclass
class Matching:
    matches: dict[BankLine, Match] = field(default_factory=dict)
    suggestions: dict[BankLine, list[Payable]] = field(default_factory=dict)
    """For a line with no match, the open papers that a person should look at first."""

    def left_to_pay(self, papers: Iterable[Payable]) -> dict[Payable, int]:
        """Those that are not settled, with what remains of each."""
        left = {paper: paper.expected for paper in papers}
        for line, match in self.matches.items():
            may_be_part = len(match.papers) == 1 and {"part", "person"} & set(match.reasons)
            for paper in (each for each in match.papers if each in left):
                if "deposit" in match.reasons or line.amount == _deposit_of(paper) != paper.due:
                    continue
                left[paper] -= line.amount
                is_short = left[paper] * paper.expected > 0 and line.amount != paper.total
                if not (may_be_part and is_short) or paper.is_foreign_to(line):
                    del left[paper]
        return left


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
    matcher.match_equal_amounts(lambda each: each.is_cited)
    matcher.match_sums(matcher.cited_papers)
    matcher.match_equal_amounts(lambda each: each.is_named and _fits(each))
    matcher.match_equal_amounts(lambda each: _fits(each) and matcher.is_named_on_paper(each))
    matcher.match_sums(matcher.papers_of_party)
    matcher.match_foreign()
    matcher.match_parts()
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

    def match_equal_amounts(self, is_proof: Callable[[Evidence], bool]) -> None:
        pairs = [
            each
            for line in self.open_lines
            for each in self._open(line, self._index.of_amount(line))
            if is_proof(each)
        ]
        for each in assign(pairs):
            self.link(each.line, [each.paper], [_amount_reason(each), *each.reasons])

    def is_named_on_paper(self, evidence: Evidence) -> bool:
        """A name that is another paper's seller is not a brand of this one's."""
        is_anothers = evidence.paper.kind != "payslip" and self._names_a_party(evidence.line)
        return not is_anothers and evidence.is_on_paper

    def cited_papers(self, line: BankLine) -> list[Evidence]:
        papers = [*self._index.cited_by(line), *self._of_named_parties(line)]
        return [each for each in self._open(line, dict.fromkeys(papers)) if each.is_cited]

    def papers_of_party(self, line: BankLine) -> list[Evidence]:
        payslips = self._index.of_party("payroll", line) if line.label.is_payroll else []
        papers = self._open(line, payslips or self._of_named_parties(line))
        return [each for each in papers if each.is_timely or _is_earlier_credit(each)]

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
            for each in self._open(line, self._of_named_parties(line))
            if each.paper.is_foreign_to(line) and each.paper.expected * line.amount > 0
        ]
        stated = [e for e in pairs if e.is_timely and e.line.label.states(e.paper.expected)]
        for each in assign(stated):
            self.link(each.line, [each.paper], ["foreign-amount", *each.reasons])
        likely = [
            each
            for each in pairs
            if each.line not in self.matches and each.paper not in self._paid
            if (each.is_cited or each.is_within_days) and each.is_converted
        ]
        for each in unrivalled(likely):
            self.link(each.line, [each.paper], ["converted", *each.reasons])

    def match_parts(self) -> None:
        """Deposits and instalments."""
        instalments = defaultdict(list)
        for line in self.open_lines:
            papers = dict.fromkeys([*self._of_named_parties(line), *self._index.cited_by(line)])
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

    def match_unnamed(self) -> None:
        """By amount and date alone, where the label has no name to go by and nothing competes."""
        pairs = [
            each
            for line in self.open_lines
            for each in self._open(line, self._index.of_amount(line))
            if each.is_timely
        ]
        for each in unrivalled(pairs):
            if each.line.amount == each.paper.expected and self._needs_no_name(each):
                self.link(each.line, [each.paper], ["amount", "date", "only-one"])

    def suggestions_for(self, line: BankLine) -> list[Payable]:
        papers = dict.fromkeys([*self._index.of_amount(line), *self._of_named_parties(line)])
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
        return is_at_a_till and is_telling and not self._names_a_party(line)

    def _could_be_part(self, evidence: Evidence) -> bool:
        line, paper = evidence.line, evidence.paper
        left = max(paper.total, paper.expected, key=abs) - self._paid[paper]
        is_within = line.amount * left > 0 and abs(line.amount) <= abs(left)
        return paper.kind == "invoice" and is_within and not paper.is_foreign_to(line)

    def _is_deposit(self, evidence: Evidence) -> bool:
        paper = evidence.paper
        is_before = evidence.days_after <= 0 and evidence.is_named
        return is_before and bool(paper.due) and evidence.line.amount == paper.total - paper.due

    def _names_a_party(self, line: BankLine) -> bool:
        return bool(self._index.parties_named_by(line))

    def _of_named_parties(self, line: BankLine) -> list[Payable]:
        keys = self._index.parties_named_by(line)
        return [paper for key in keys for paper in self._index.of_party(key, line)]

    def _open(self, line: BankLine, papers: Iterable[Payable]) -> list[Evidence]:
        """A paper of which only the deposit is paid is still open."""
        unpaid = (each for each in papers if self._paid.get(each) in {None, _deposit_of(each)})
        return self._weighed(line, unpaid)

    def _weighed(self, line: BankLine, papers: Iterable[Payable]) -> list[Evidence]:
        refused = self._refused.get(line, ())
        return [
            self._evidence.setdefault((line, paper), Evidence(line, paper))
            for paper in papers
            if paper not in refused
        ]


def _deposit_of(paper: Payable) -> int:
    return paper.total - paper.expected


def _amount_reason(evidence: Evidence) -> Reason:
    paper, amount = evidence.paper, evidence.line.amount
    if amount == paper.total:
        return "amount"
    return "amount-due" if amount == paper.due else "other-reading"


def _is_earlier_credit(evidence: Evidence) -> bool:
    return evidence.paper.expected * evidence.line.amount < 0 and evidence.days_after >= 0
