"""A deed of sale, or the compromis or promesse that comes before it."""

from typing import Literal

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.accounts import ibans_in
from liasse.extraction.fields.clauses import first_stated
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.price import NamedSums, currency_of
from liasse.extraction.fields.stated_dates import PLACE_AND_DAY, StatedDates
from liasse.extraction.fields.stated_sums import disagreements, stated_sums
from liasse.extraction.folding import fold
from liasse.extraction.long_papers import is_another_clause
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, Sheet, given
from liasse.extraction.parcels import find_parcels
from liasse.extraction.people.labelled import people_born
from liasse.extraction.people.person import Cast
from liasse.extraction.people.side_markers import BUYER, SELLER
from liasse.extraction.people.sides import sellers_and_buyers
from liasse.extraction.sale_values import with_people
from liasse.extraction.sentences import wording
from liasse.extraction.surveys.built import built
from liasse.extraction.surveys.traits import traits
from liasse.models.sale import SaleFacts

_STAGE = wording(
    r"""\b(?:(?P<preliminary>compromis|promesse (?:\w+ )?(?:de vente|d'achat)|avant-contrat
    |(?:vente|cession)[^.]{0,60}?sous (?:les |diverses )?conditions? suspensives?
    |vente conditionnelle|contrat de reservation)
    |(?P<final>acte (?:authentique |notarie )?de vente|contenant (?:la )?vente|titre de propriete
    |attestation (?:immobiliere|notariee|de propriete|de vente|d'acquisition)
    |(?:certifie|atteste)\b[^.]{0,300}?\b(?:vente|vendu)|copie (?:authentique|executoire)
    |(?:a|ont)\b[^.]{0,30}\bvendu|(?<![^\n])vente(?=\n| par\b)))\b"""
)
_A_LETTER = wording(r"\b(?:(?:veuillez|d') ?agreer|salutations|cordialement|mes sentiments)\b")
_A_PARTY = wording(r"\bnee?s?\b.{0,60}\ble\b|\bdemeurant\b")
_HEAD = 3000
_SIGNED = wording(
    r"""(?:\A[^,]{0,12}|, |\bacte )\b(?:faite?|signee?|passe|etablie?|dresse|recue?|conclue?)\b
    (?! ?(?:par|suivant))[^.;]{0,110}?(?:\ble|en date du|[,:]) ?\Z"""
)
_RECEIVED = wording(r"\b(?:acte|vente) recue?\b[^.;]{0,160}\ble ?\Z")
_DATED = wording(
    r"""\A(?:date(?: de l'acte| du compromis| de la promesse| de signature)? ?:?|du|date le
    |(?:vente|compromis|promesse|acte)[^\d.;]{0,30} du) ?\Z"""
)
_ANOTHER_DAY = wording(
    r"""\b(?:nee?s?|mari\w+|pacs\w*|pacte|publie\w*|mandat|diagnosti\w+|rapport|etat|procuration
    |au plus tard|sera|devra|permis|constat|controle|reglement|bail|acqui\w+|achetee?s?|origine
    |reiter\w+|suivant)\b"""
)
_SIGNING = wording(
    r"""acte (?:authentique|definitif|notarie|de vente)|\breiter\w+|\bregularis\w+|\bsignature\b
    |\bvente (?:sera|devra etre) (?:signee|realisee|constatee)|\bdate (?:butoir|de realisation)"""
)
_PROMISE_ENDS = wording(
    r"""\bpromesse\b.*\b(?:expir\w+|jusqu'au|duree|delai)|levee d'option|lever l'option
    |\brealisation\b"""
)
_ANOTHER_DEADLINE = wording(
    r"\b(?:prets?|offres?|retract\w+|depot|vers(?:e|ee|era|ement)|liber\w+|valable jusqu)\b"
)
_ACCOUNT_HOLDER = wording(
    rf"""\b(?:(?P<seller>{SELLER}|(?:son|leur|mon|notre) compte|indivision|compte (?:joint|indivis))
    |{BUYER}|notaires?|etude|office|sequestre|agence|caisse des depots|comptabilite|maitre
    |syndic)\b"""
)
_ACCOUNT_REACH = 300
_CAISSE_DES_DEPOTS = "40031"  # The bank of every notary.


def _stage(paper: Paper) -> Literal["preliminary", "final"] | None:
    """By the first words that tell: a deed recalls its compromis, which announces the deed."""
    match = _STAGE.search(paper.transcript.folded, 0, _HEAD)
    if match is None:
        return None
    return "preliminary" if match["preliminary"] else "final"


def _reads_like_one(paper: Paper) -> bool:
    folded = paper.transcript.folded
    if "vend" not in folded and "vente" not in folded[:_HEAD]:
        return False
    if not (_stage(paper) or "cadastr" in folded):
        return False
    cast = sellers_and_buyers(paper)
    if _A_LETTER.search(folded):  # One that is only about a sale gives no births.
        return len({role for role, person in cast if person.birth}) > 1
    if len({role for role, _ in cast}) > 1:
        return True
    return bool(_stage(paper) and "cadastr" in folded and "prix" in folded and people_born(paper))


def _goes_on(file: Paper, before: list[Sheet], page: Sheet) -> bool:
    first = before[0]
    opening = file.transcript.folded[first.start : first.end]
    if first.title in {None, "contract", "other"}:
        is_a_deed = bool(_STAGE.search(opening) and _A_PARTY.search(opening))
    else:
        is_a_deed = first.title == "deed"
    return is_a_deed and is_another_clause(file, before, page)


def _day_signed(paper: Paper, dates: StatedDates) -> TextField | None:
    transcript = paper.transcript
    spelled = [
        (each.value, (each.start, each.end))
        for each in of_type(paper.entities_in(0, _HEAD), "date")
        if transcript.folded.startswith("l'an", each.start)
    ]
    wordings = (_RECEIVED, _SIGNED) if "atteste" in transcript.folded[:_HEAD] else (_SIGNED,)
    return first_stated(transcript, spelled[:1]) or dates.issued(
        *wordings, PLACE_AND_DAY, _DATED, unless=_ANOTHER_DAY
    )


def _sellers_accounts(paper: Paper, cast: Cast) -> list[Entity]:
    """Not the notary's or the agent's, into which the deposit goes."""
    folded, accounts, reached = paper.transcript.folded, [], 0
    surnames = [fold(person.surname) for role, person in cast if role == "seller"]
    for account in ibans_in(paper):
        lead = folded[max(reached, account.start - _ACCOUNT_REACH) : account.start]
        holders = list(_ACCOUNT_HOLDER.finditer(lead))
        since = lead[holders[-1].end() :] if holders else lead
        is_theirs = (holders and holders[-1]["seller"]) or any(each in since for each in surnames)
        if is_theirs and account.value[4:9] != _CAISSE_DES_DEPOTS:
            accounts.append(account)
        reached = account.end
    return accounts


def _extract(paper: Paper, _: str) -> PageValues:
    transcript, cast = paper.transcript, sellers_and_buyers(paper)
    stated, dates = stated_sums(paper), StatedDates(paper)
    sums, signed = NamedSums(transcript, stated), _day_signed(paper, dates)
    price, price_sum = sums.price()
    stage = _stage(paper)
    signing = None
    if stage != "final":
        since = signed.value if signed else ""
        signing = dates.after(_SIGNING, _PROMISE_ENDS, unless=_ANOTHER_DEADLINE, later_than=since)
    accounts = _sellers_accounts(paper, cast)
    ibans = [(each.value, (each.start, each.end)) for each in accounts if each.check != "invalid"]
    iban = first_stated(transcript, ibans[:1], is_proven=True)
    fields = given(
        date=signed,
        price=price,
        currency=currency_of(price_sum),
        iban=iban._replace(reasons=("check-digits",)) if iban else None,
        dueDate=signing,
    )
    facts = SaleFacts(
        stage=stage or ("preliminary" if signing else "final"),
        built=built(paper),
        traits=traits(paper),
        disagreements=disagreements(paper, stated),
        prices=sums.other_prices(price_sum) if price_sum else [],
    )
    values = PageValues(fields, accounts=accounts, sale=facts)
    return with_people(paper, values, cast, find_parcels(transcript))


DEED = PaperType(
    "deed",
    position=11,
    fields=COMMON_FIELDS
    | {"price": "amount", "currency": "currency", "iban": "iban", "dueDate": "date"},
    extract=_extract,
    may_be_untitled=lambda _: False,
    proves_itself=_reads_like_one,
    goes_on=_goes_on,
    main_fields=("date", "price"),
    main_roles=("seller", "buyer"),
    released_as="contract",
)
