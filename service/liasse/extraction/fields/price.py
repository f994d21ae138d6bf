"""The price of a property and the loan, apart from the deposit, the fees and each other."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from msgspec import Struct

from liasse.extraction.fields.clauses import clause_before, doubted, first_stated
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.stated_sums import StatedSum
from liasse.extraction.folding import fold
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import wording
from liasse.extraction.transcript import Transcript
from liasse.models.fields import format_amount

_SUBJECT = wording(
    r"""\b(?:(?P<loan>(?:capital|montant|somme) (?:total )?(?:emprunte|prete|finance|accorde)e?
    |montant total du (?:credit|pret)|prets?|pretons|credit|emprunt(?:er|e|s)?)
    |(?P<other>depot|garantie|indemnite|sequestr\w+|acompte|arrhes|clause penale|penalite|frais
    |provision|apport|capital|total|solde|reste|surplus|mensualites?|echeances?|taxe|droits
    |plus-value|travaux|loyer|dommages|prix (?:au|du|par) (?:m2|metre)|assurance|interets|revenus
    |ressources|fonds (?:personnels|propres)|deniers|epargne|produit|evalu\w+|estim\w+
    |cout(?! (?:de l'|d'|du )(?:acquisition|achat|bien)))
    |(?P<fee>honoraires|commission|remuneration|negociation)|(?P<furniture>meubles|mobiliers?)
    |(?P<price>prix|(?:montant|cout|valeur) (?:de l'|d'|de la |du )(?:acquisition|achat|vente
    |bien)))\b"""
)
_ASIDE = wording(
    r"""\([^()]*\)|\b(?:hors|y compris|non compris)\b[^,:]{0,40}?(?=[,:]|\best\b|\bde\W*\Z|\Z)
    |\b(?:frais|honoraires|meubles|commission)\b[^,:]{0,30}?\b(?:inclus|compris|en sus)e?s?"""
)
_END_OF_A_SUM = wording(r"€|\b(?:euros?|eur|francs)\b(?=.*\w{3})")
_NAMES_THE_PRICE = wording(
    r"""\b(?:(?:moyennant|pour|contre) (?:le|un) prix|au prix|moyennant
    |(?:vente|cession)\b.{0,50}\b(?:est|sera|aura) (?:\w+ et )?(?:consentie|acceptee|conclue|faite
    |lieu))\b\D{0,60}\Z"""
)
_IS_THE_PRICE = wording(
    r"[\s),]*(?:form\w+|represent\w+|constitu\w+|qui \w+|a titre de) (?:le )?prix"
)
_NAMES_A_PURCHASE = wording(
    r"\A\W*(?:achat|acquisition)\b|\b(?:vend|ced)\w*\b.*\bpour\b|\bachet\w+\W*\Z"
)
_NAMES_THE_LOAN = wording(r"\A\W*(?:montant|capital|nominal)(?: nominal| initial)?\W*\Z")
_A_PART = wording(r"\b(?:concurrence|dont|s'appliqu\w+|ventil\w+|(?:sur le|du) prix|pour cent)\b|%")
_EARLIER_SALE = wording(
    r"""origine de propriete|effet relatif|(?:l'|les )(?:avoir|a|ont|avait|avaient) acqui
    |par suite de l'acquisition|acquisition (?:qu|fait|suivant)|a(?:vait)? eu lieu moyennant"""
)
_PRICE_HEADING = LazyPattern(r"\n[\W\d]*(?:(?i:article) \d+\W*)?(?:PRIX|Prix)\b")
_EARLIER_SALE_REACH = 500
_LOWEST = 1000
_LARGEST_EXTRA = Decimal("0.25")  # Of the price.


class _Clause(Struct, frozen=True):
    sum: StatedSum
    words: str
    """Those that lead to it, since the sum before and without asides."""
    subjects: list[str]

    def is_only_about(self, subject: str) -> bool:
        return set(self.subjects) == {subject} and not _A_PART.search(self.words)

    def ends_with(self, subject: str) -> bool:
        return self.subjects[-1:] == [subject]


class NamedSums:
    """The sums of a paper, by what it says of each."""

    def __init__(self, transcript: Transcript, sums: list[StatedSum]) -> None:
        self._transcript = transcript
        self._clauses = [self._clause(each) for each in sums]

    def _clause(self, stated: StatedSum) -> _Clause:
        whole = _ASIDE.sub("", clause_before(self._transcript, stated.span))
        whole = whole.rpartition("(")[2] if _A_PART.search(whole) else whole
        words = _END_OF_A_SUM.split(whole)[-1]
        return _Clause(stated, words, [each.lastgroup or "" for each in _SUBJECT.finditer(words)])

    def price(self) -> tuple[TextField | None, StatedSum | None]:
        """One that is not plainly called the price is never sure."""
        named = self._where(self._names_the_price)
        about_it = self._where(lambda each: each.is_only_about("price"))
        plain = list(dict.fromkeys([*named, *about_it]))
        if plain:
            first, variants = plain[0], self.other_prices(plain[0])
            # It may come again with the fee, without the furniture, or in another currency.
            alike = (e for e in plain if e.currency in {first.currency, None})
            return self._field([e for e in alike if format_amount(e.value) not in variants]), first
        guesses = self._where(_may_be_the_price)
        guess = max(guesses, key=lambda each: each.value, default=None)
        return doubted(self._field([guess] if guess else [])), guess

    def loan(self) -> TextField | None:
        plain = self._where(
            lambda each: each.is_only_about("loan") or bool(_NAMES_THE_LOAN.match(each.words))
        )
        price = self.price()[1]
        for stated in (plain, self._where(lambda each: each.ends_with("loan"))):
            if field := self._field([each for each in stated if each != price]):
                return field if stated is plain else doubted(field)
        unnamed = self._where(lambda each: not each.subjects and each.sum != price)
        return doubted(self._field(sorted(unnamed, key=lambda each: -each.value)[:1]))

    def other_prices(self, price: StatedSum) -> list[str]:
        """As a lender may state it: without the furniture, and with or without the agent's fee."""
        fees = set(self._extras("fee", price))
        values = {
            price.value - furniture + sign * fee
            for furniture in set(self._extras("furniture", price))
            for fee in fees
            for sign in (1, 0, -1)
        }
        return [format_amount(each) for each in sorted(values - {price.value})]

    def _extras(self, subject: str, price: StatedSum) -> Iterator[Decimal]:
        yield Decimal(0)
        for each in self._clauses:
            start, end = each.sum.span
            around = clause_before(self._transcript, (start, end)) + self._after(end)
            is_named = any(word.lastgroup == subject for word in _SUBJECT.finditer(around))
            if is_named and each.sum.value < price.value * _LARGEST_EXTRA:
                yield each.sum.value

    def _after(self, end: int) -> str:
        return " " + re.split(r"[.;\d]", self._transcript.folded[end : end + 40])[0]

    def _where(self, holds: Callable[[_Clause], bool]) -> list[StatedSum]:
        clauses = (each for each in self._clauses if each.sum.value >= _LOWEST and holds(each))
        return [each.sum for each in clauses if not self._is_of_an_earlier_sale(each.sum)]

    def _names_the_price(self, clause: _Clause) -> bool:
        if _IS_THE_PRICE.match(self._transcript.folded, clause.sum.span[1]):
            return True
        named = _NAMES_THE_PRICE.search(clause.words)
        return named is not None and all(each["price"] for each in _SUBJECT.finditer(named[0]))

    def _is_of_an_earlier_sale(self, stated: StatedSum) -> bool:
        start, end = stated.span
        lead = self._transcript.text[max(0, start - _EARLIER_SALE_REACH) : end]
        return bool(_EARLIER_SALE.search(fold(_PRICE_HEADING.split(lead)[-1])))

    def _field(self, stated: list[StatedSum]) -> TextField | None:
        statements = [
            (format_amount(part.value), part.span) for each in stated for part in each.parts
        ]
        is_proven = bool(stated) and len(stated[0].parts) > 1 and not stated[0].is_disputed
        return first_stated(self._transcript, statements, is_proven=is_proven)


def _may_be_the_price(clause: _Clause) -> bool:
    if clause.subjects:
        return "price" in clause.subjects and not clause.ends_with("loan")
    return bool(clause.sum.in_words or _NAMES_A_PURCHASE.search(clause.words))


def currency_of(stated: StatedSum | None) -> TextField | None:
    if stated is None or stated.currency is None:
        return None
    return TextField(stated.currency, stated.span, 1, ("labelled",))
