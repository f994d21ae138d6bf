"""What a survey concludes, or that it was never made."""

import re

from liasse.extraction.fields.field import Span
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import is_asserted, lead_in, wording
from liasse.extraction.transcript import Transcript
from liasse.models.sale import ReportKind

_NOT_MADE = wording(
    r"""\b(?:(?:non|pas(?: ete)?) (?:concerne|realise|requis|applicable|demande|soumis|effectue
    |fourni|commande|obligatoire|necessaire|exigible|exige|inclus|compris|joint|etabli|communique
    |assujetti|disponible|du\b)\w*\b|pas lieu|(?:aucun|pas de) (?:diagnostic|constat|reperage
    |etat|rapport|controle|obligation)\b|(?:non|pas) (?:equipe|alimente)
    |installation (?:absente|inexistante)|moins de (?:15|quinze) ans
    |(?:construi\w+|construction|permis)[^.\t]{0,30}?(?:apres|posterieur)
    |sans objet|hors (?:mission|champ|zone|commande)|exempte?e?\b(?! d)|dispense|n/a\b
    |(?:pas d'|absence d'|aucune |sans )installation|pas de gaz|en attente|a venir\b|manquant
    |(?<!travaux\s)a (?:realiser|fournir|prevoir|faire|commander)|ne (?:fait|font) pas partie)"""
)
_NO_RISK = wording(r"concerne|soumis|zone|sans objet|obligation|installation")
_NOTHING = wording(r"(?<=[\t:]) ?(?:non|neant|nc|[-/]) ?(?=[\t\n]|\Z)")
_SOUGHT = r"""(?:amiant|plomb|termite|indice|infestation|materiau|produit|revetement|trace
    |unites? de diagnostic|mesure)"""
_NOT_FOUND = wording(
    rf"""\b(?:(?:absence|aucune?|pas|sans|exempt)\b[^.;\t]{{0,45}}?{_SOUGHT}|negati[fv]
    |(?:absence|neant) ?(?=[\t\n.☐]|\Z)|non (?:detecte|repere|decele)|r\.?a\.?s\b
    |rien a signaler)"""
)
_FOUND = wording(
    rf"""\b(?:(?:presence|(?:a|ont) ete (?:repere|detecte|constate|releve)\w*)\b
    [^.;\t]{{0,45}}?{_SOUGHT}|positi[fv]|presence ?(?=[\t\n.,☐]|\Z)|classes? [123]\b
    |(?:amiante|plomb|termites|indices?|infestation)[^.;\t]{{0,30}}?
     (?:repere|detecte|constate|releve|present)e?s?\b)"""
)
_DENIED = wording(r"\b(?:pas|aucune?|absence|sans|non|ni)\b[^,\t]*\Z")
# A report's own name speaks of presence, and so does a reminder of how long it lasts.
_NO_FINDING = wording(
    r"""(?:relati\w+ a|sur|recherche de|(?:presence|absence) ou(?: de)?|en|sauf) (?:la |l')?\Z"""
)
_EITHER = wording(r"\w+ ou ")
_SAFETY = r"anomalie|conforme|\bdgi\b|\ba[12]\b|\br\.?a\.?s\b"
_CONCLUSIONS: dict[ReportKind, LazyPattern] = {
    "energy": wording(r"(?:classe|etiquette|lettre)\w*[^.\n]{0,25}?\b[a-g]\b|kwh|\t[a-g]\b(?!')"),
    "energy-audit": wording(r"scenario|parcours|etapes?\b"),
    "gas": wording(_SAFETY),
    "electricity": wording(_SAFETY),
    "risks": wording(r"sismi|radon|\bppr|inondation|argile|\bzone|aucun risque|expose"),
    "sewage": wording(r"conform|favorable|defaut"),
    "floor-area": wording(r"\d ?m[2†]"),
}
_DONE = wording(
    r"(?<=[\t:]) ?(?:oui|realise|effectue|fait|joint|inclus|fourni)e?s?\b|\t[☑☒✓✔x](?!\S)"
)
SEARCHES: frozenset[ReportKind] = frozenset({"asbestos", "lead", "termites"})


def is_not_made(transcript: Transcript, kind: ReportKind, span: Span, *, is_dated: bool) -> bool:
    """Beside a date, "non réalisé" counts only at a cell's start. "Néant" may be a finding."""
    folded = transcript.folded
    for said in _NOT_MADE.finditer(folded, *span):
        is_a_finding = kind == "risks" and _NO_RISK.search(said[0])
        if is_a_finding or is_concluded(transcript, kind, (span[0], said.start())):
            return False
        before = folded[span[0] : said.start()].rpartition("\t")[2]
        if not is_dated or not re.search(r"\w{3}", before):
            return True
    nothing = _NOTHING.match(folded, _first_value(folded, span), span[1])
    if not nothing or is_dated or kind == "risks":
        return False
    return not (kind in SEARCHES and "neant" in nothing[0])


def _first_value(folded: str, span: Span) -> int:
    gap = re.compile(r"[\t:]").search(folded, *span)
    return gap.end() if gap else span[1]


def is_concluded(transcript: Transcript, kind: ReportKind, span: Span) -> bool:
    if _DONE.search(transcript.folded, *span):
        return True
    if kind in SEARCHES:
        return is_positive(transcript, span) is not None
    return bool(_CONCLUSIONS[kind].search(transcript.folded, *span))


def is_positive(transcript: Transcript, span: Span) -> bool | None:
    """By the first thing that is said of this property."""
    folded = transcript.folded
    said = [*_NOT_FOUND.finditer(folded, *span), *_FOUND.finditer(folded, *span)]
    for each in sorted(said, key=re.Match.start):
        before = lead_in(transcript, each.start())
        is_general = _NO_FINDING.search(before) or _EITHER.match(folded, each.start())
        if not is_general and is_asserted(transcript, each.start(), each.start()):
            return each.re is _FOUND.compiled and not _DENIED.search(before + each[0])
    return None
