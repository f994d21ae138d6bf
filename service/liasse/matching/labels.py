"""What a bank's label says: how the money moved, to whom, and for what."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from typing import Literal

from rapidfuzz import fuzz

from liasse.extraction.folding import fold

Means = Literal["card", "direct-debit", "transfer", "cheque", "cash"]

_MEANS: dict[Means, str] = {
    "cash": "retrait dab gab atm withdrawal especes",
    "cheque": "cheque chq check scheck",
    "direct-debit": "prlv prelevement prelev prelvt dd lastschrift incasso",
    "transfer": "vir virt virement transfer wire bacs uberweisung overschrijving",
    "card": "cb carte card visa mastercard kartenzahlung",
}
_MEANS_OF_WORD = {word: means for means, words in _MEANS.items() for word in words.split()}
_PAYROLL = frozenset(re.findall(r"\w+", "salaire salaires paie paies paye salary payroll gehalt"))
_JARGON = """
    sepa europeen inst instantane perm permanent emis recu recue faveur votre vers pour motif ref
    reference rum mandat ech echeance id ics emetteur lib libelle paiement payment achat reglement
    regl rglt facture factures fact fac invoice inv solde acompte avoir remboursement rembt remb
    direct debit credit from to web sct sdd psc sans contact no num eur usd gbp chf remise
    loyer abonnement honoraires commande cde client fournisseur mensualite
    paypal sumup zettle stripe sq www com
    janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
    janv fev avr juil sept oct nov dec
"""
_FILLERS = """
    le la les de du des et au aux en the of and und van der mme mr monsieur madame ets ste societe
    sa sas sasu sarl eurl selarl sci scp snc ei gmbh ag kg co cie ltd limited inc llc bv
"""
_COMMON = """
    france services service groupe group international europe paris centre solutions conseil pro
    cabinet atelier maison entreprise etablissements distribution saint restaurant hotel garage
    boulangerie pharmacie transports assurances editions station cafe bar brasserie bistrot
    imprimerie librairie papeterie plomberie chauffage menuiserie electricite peinture maconnerie
    toitures batiment travaux nettoyage informatique software telecom energie auto taxi fleurs
    boucherie fromagerie cave domaine ferme agence studio avocats associes fils freres
"""
_NO_NAME = frozenset(" ".join([_JARGON, _FILLERS, *_MEANS.values()]).split()) | _PAYROLL
_FILLER_WORDS, _COMMON_WORDS = frozenset(_FILLERS.split()), frozenset(_COMMON.split())

_SHORTEST_WORD = 3
_SHORTEST_TELLING_WORD = 4
_MISREAD = 85
_MOST_PARTS = 6  # Of a reference that spaces or dashes cut up.
_SHORTEST_REFERENCE = 4
_LONGEST_DEFERRAL_DAYS = 45
_AMOUNTS = (
    re.compile(r"(?<![\d.,])\d{1,9}[.,]\d\d(?![.,]?\d)"),
    re.compile(r"(?<![\d.,])\d{1,3}(?:[ .,]\d{3}){1,3}[.,]\d\d(?!\d)"),
)
_DAY_AND_MONTH = re.compile(r"(?<![\d,.])(\d\d)[/.](\d\d)(?!\d)|\b(\d\d)(\d\d)\d\d\b")


@lru_cache(maxsize=16384)
def name_words(name: str) -> tuple[str, ...]:
    words = re.findall(r"[a-z]{2,}", fold(name).replace(".", ""))
    return tuple(word for word in words if word not in _FILLER_WORDS)


def telling_words(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without those that many firms share, unless there are no others."""
    return tuple(word for word in words if word not in _COMMON_WORDS) or words


def amounts_in(text: str) -> set[int]:
    """In cents. A space may part thousands or two numbers, so both readings are given."""
    found = (each for pattern in _AMOUNTS for each in pattern.findall(text))
    return {int(re.sub(r"\D", "", each)) for each in found}


@dataclass(frozen=True)
class Label:
    text: str

    @cached_property
    def tokens(self) -> list[str]:
        return re.findall(r"[a-z]+|\d+", fold(self.text))

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(each for each in self.tokens if each.isalpha() and len(each) > 1)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The words that are not the bank's own."""
        whole = re.findall(r"\b[a-z]{2,}\b", fold(self.text))
        return tuple(word for word in whole if word not in _NO_NAME)

    @cached_property
    def means(self) -> Means | None:
        said = (_MEANS_OF_WORD[word] for word in self.words if word in _MEANS_OF_WORD)
        return next(said, None)

    @property
    def is_payroll(self) -> bool:
        return not _PAYROLL.isdisjoint(self.words)

    @cached_property
    def references(self) -> frozenset[str]:
        """Every run of its tokens that could be a paper's number, without separators."""
        runs = (
            "".join(self.tokens[start:end])
            for start in range(len(self.tokens))
            for end in range(start + 1, min(start + _MOST_PARTS, len(self.tokens)) + 1)
        )
        return frozenset(
            run for run in runs if len(run) >= _SHORTEST_REFERENCE and not run.isalpha()
        )

    def cites_end_of(self, number: str) -> bool:
        """People write 2187 for FA-00002187."""
        serial = "".join(re.findall(r"\d+", number)[-1:]).lstrip("0")
        return len(serial) >= _SHORTEST_WORD and any(
            token.lstrip("0") == serial for token in self.tokens
        )

    def cites_sibling_of(self, reference: str) -> bool:
        """Another number of the same series."""
        series = reference[:-_SHORTEST_WORD]
        return len(series) > 1 and any(
            len(each) == len(reference) and each.startswith(series) and each[-1].isdigit()
            for each in self.references - {reference}
        )

    @cached_property
    def amounts(self) -> set[int]:
        """It may state the price in a foreign currency."""
        return amounts_in(self.text)

    def purchase_day(self, booked: date) -> date:
        """A card's label often gives the day, which may be weeks before the bank's."""
        for match in _DAY_AND_MONTH.finditer(self.text) if self.means == "card" else ():
            day, month = (int(each) for each in match.groups() if each)
            try:
                found = date(booked.year - (month > booked.month), month, day)
            except ValueError:
                continue
            if 0 <= (booked - found).days <= _LONGEST_DEFERRAL_DAYS:
                return found
        return booked

    def share_of(self, name: str) -> float:
        """How much of a name it gives, though cut short, run together or abbreviated: 0 to 1."""
        words = name_words(name)
        if not words:
            return 0
        initials = "".join(each[0] for each in re.findall(r"[a-z]{2,}", fold(name)))
        short_forms = {initials, "".join(word[0] for word in words)}
        if any(len(each) >= _SHORTEST_WORD and each in self.names for each in short_forms):
            return 1 / 2
        if "".join(words) in self.words:
            return 1
        given = [word for word in words if any(_stands_for(each, word) for each in self.names)]
        telling = [word for word in given if word in telling_words(words)]
        is_told = len(given) == len(words) or any(map(self._spells_out, telling))
        is_told = is_told or (bool(telling) and len(given) > 1)
        return len(given) / len(words) if is_told and not self._is_namesake(words, given) else 0

    def _spells_out(self, word: str) -> bool:
        return len(word) >= _SHORTEST_WORD and any(
            (len(each) >= _SHORTEST_TELLING_WORD or each == word) and _stands_for(each, word)
            for each in self.names
        )

    def _is_namesake(self, words: tuple[str, ...], given: list[str]) -> bool:
        """A transfer to JEAN MOREL is not for Jean Vidal. On a card's line, a town comes next."""
        if self.means != "transfer" or len(given) > 1 or len(telling_words(words)) == 1:
            return False
        place = next(i for i, each in enumerate(self.names) if _stands_for(each, given[0]))
        step = 1 if given[0] == words[0] else -1
        if not 0 <= place + step < len(self.names):
            return False
        return len(self.names[place + step]) >= _SHORTEST_TELLING_WORD


def _stands_for(printed: str, word: str) -> bool:
    if printed == word:
        return True
    if min(len(printed), len(word)) < _SHORTEST_WORD:
        return False
    if word.startswith(printed) or (len(word) > _SHORTEST_TELLING_WORD and word in printed):
        return True
    letters = iter(word)
    has_few_vowels = len(re.findall("[aeiou]", printed[1:])) <= len(printed) // 5
    if printed[0] == word[0] and has_few_vowels and all(each in letters for each in printed):
        return True
    return fuzz.ratio(printed, word) >= _MISREAD
