"""What a paper affirms or denies of a sale, where that decides which other papers it needs."""

import re

from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import is_asserted, lead_in, wording
from liasse.extraction.transcript import Transcript
from liasse.models.sale import Trait

_GAS = r"""(?:installations? (?:interieures? )?(?:fixes? )?(?:de |au )?gaz
    |(?:alimente|raccorde|desservi|chauffe|relie)e?s? (?:en|au|par le) (?:reseau de )?gaz)"""
_MAINS = r"""(?:tout[\s-]a[\s-]l'egout|(?:assainissement|egout) (?:collectif|communal|public)
    |reseau (?:public|collectif|communal) (?:d'assainissement|de collecte|des eaux usees))"""
_LOAN = r"(?:prets?|emprunts?|credits?)\b"
_TERMITE_ZONE = r"""(?:zone|secteur|perimetre|commune)\b[^.;]{0,110}?\btermites?\b"""

# For each trait, what names it, which a negation turns round, and what denies it outright.
_WORDINGS: dict[Trait, tuple[str, str]] = {
    "gas": (
        rf"""(?:comporte|possede|dispose|equipee?|dotee?|pourvue?|existe|presence|comprend|a)\w*
         (?:pas |plus )?(?:d'|de |d'une |une |d'aucune |aucune ){_GAS}|{_GAS} ?[:\t] ?oui
        |(?:alimente|raccorde|desservi|chauffe)e?s? (?:en|au|par le) gaz
        |(?:chauffage|chaudiere) (?:central |individuel\w* )(?:au |a )?gaz
        |{_GAS} (?:a|ayant|date de|datant de|de) plus de""",
        rf"""(?:pas|absence|depourvue?|sans|aucune) (?:d'|de |de toute )?(?:{_GAS}|gaz\b)
        |(?<=ni\s)(?:de )?gaz\b
        |\bgaz ?[:\t] ?(?:non\b(?! conforme)|neant|aucune?\b(?! anomalie))
        |\bgaz ?[:\t][^.\n]{{0,30}}?(?:pas|absence) d'installation""",
    ),
    "off-mains-sewage": (
        r"""(?:equipe|dote|desservi|pourvu|dispos|comport|possed|releve|assur|raccord|reli|evacu)\w*
         [^.;]{0,50}?(?:assainissement (?:non[\s-]collectif|individuel|autonome)
        |fosse (?:septique|toutes eaux)|micro-?station)
        |assainissement ?(?::|\t|est(?: de type)?) ?(?:non[\s-]collectif|individuel|autonome
        |fosse)""",
        rf"""(?:raccorde|relie|desservi|branche)e?s? [^.;]{{0,30}}?{_MAINS}
        |assainissement ?(?::|\t|est) ?(?:collectif|tout[\s-]a[\s-]l'egout)""",
    ),
    "co-ownership": (
        r"""soumise?s? au (?:regime|statut) de la copropriete|\bcopropriete ?[:\t] ?oui
        |(?:immeuble|ensemble immobilier|residence|appartement|bien) (?:est )?en copropriete
        |(?:milliemes|tantiemes|/ ?10+ ?(?:emes?)?)\)? (?:de la propriete du sol et )?
        des parties communes|(?:depend\w*|partie) (?:pas )?d'(?:auc)?une copropriete""",
        r"""hors copropriete|pas (?:de|en) copropriete|\bmonopropriete
        |copropriete ?[:\t] ?(?:non|neant|sans objet)\b""",
    ),
    "termite-zone": (
        rf"""(?:situee?s?|inclus\w*|compris\w*|trouve\w*|classee?s?|est) (?:pas )?(?:dans|en)
         (?:une |un |la |le )?{_TERMITE_ZONE}|zone (?:a )?termites? ?[:\t] ?oui""",
        rf"""(?:hors|en dehors) (?:d'une |de toute |de la |de )?{_TERMITE_ZONE}
        |termites?\b[^.;\n]{{0,60}}?(?:hors zone|zone non|commune non|(?:pas d'|aucun )arrete)
        |zone (?:a )?termites? ?[:\t] ?non|zone non (?:contaminee|infestee|termitee)
        |(?:aucun |pas d'(?:un )?|absence d')arrete[^.;]{{0,110}}?\btermites?\b""",
    ),
    "loan": (
        rf"""conditions? suspensives? (?:d'obtention|de l'obtention|relative a l'obtention
        |liee a l'obtention|de|du) ?(?:d'un |de |du |des |d'une offre de )?
        (?:ou (?:de )?plusieurs )?(?:{_LOAN}|financement)
        |(?:recour\w+|sollicit\w+|contract\w+|financ\w+|a l'aide|au moyen
        |obten\w+|obtienne|souscri\w+)\b[^.;]{{0,45}}?\b(?:un |plusieurs |aucun |de |d'){_LOAN}
        |(?:entend\w*|souhait\w+|compt\w+|devra|devront|intention d')(?: pas)? ?emprunter
        |\bd'un pret (?:bancaire |immobilier )?(?:de|d'un montant)\b|\bpret (?:sollicite|envisage)
        |montant (?:maxim\w+ )?(?:du pret|de l'emprunt|emprunte|de la somme empruntee)""",
        rf"""sans (?:avoir )?(?:recour\w+ a |l'aide d'|le concours d')?(?:un |aucun |l')?{_LOAN}
        |(?:absence de|pas de|aucune|sans|renonc\w+ a la) condition suspensive
         (?:d'obtention )?(?:de |d'un )(?:{_LOAN}|financement)|absence de (?:recours a un )?{_LOAN}
        |(?:entierement|integralement|exclusivement|en totalite|uniquement)
         (?:au moyen de|a l'aide de|de|sur|avec|par) (?:ses |leurs |des )?(?:deniers|fonds)
         (?:personnels|propres)""",
    ),
}
_PATTERNS = {trait: tuple(map(wording, both)) for trait, both in _WORDINGS.items()}
_NEGATION = wording(r"\b(?:pas|non|aucune?|ni|nullement|sans|jamais)\b(?![\s-]collectif)")
_NEGATED = wording(r"\b(?:pas|non|aucune?|ni|nullement|sans|ne|n'\w+ plus)\b(?: [\w']+){0,3} ?\Z")
_BARE_LAND = wording(
    r"""\b(?:terrain|parcelle)s? (?:a batir|nue?s?\b|non batie?s?|constructibles?|viabilisee?s?)
    |parcelles? de (?:terre|bois|pre)\b"""
)
_BUILDING = wording(
    r"""(?:\b(?:une?|l')|:) ?(?:maison|appartement|villa|pavillon|studio|longere|corps de ferme
    |propriete batie|(?:immeuble|local|batiment) a usage)\b"""
)
_TO_BE_BUILT = wording(r"(?:construction|construire|edifi\w+r|edification) (?:d')?\Z")


def traits(paper: Paper) -> dict[Trait, bool]:
    """Where a paper seems to say both, the denial counts: headings and notices only affirm."""
    transcript, found = paper.transcript, dict[Trait, bool]()
    for trait, (naming, denial) in _PATTERNS.items():
        said = [not _is_negated(transcript, each) for each in _asserted(transcript, naming)]
        for each in _asserted(transcript, denial):
            # A house that is not on the mains has sewage of its own.
            said.append(trait == "off-mains-sewage" and _is_negated(transcript, each))
        if said:
            found[trait] = all(said)
    if (is_bare := _is_bare_land(transcript)) is not None:
        found["bare-land"] = is_bare
    return found


def _asserted(transcript: Transcript, pattern: LazyPattern) -> list[re.Match[str]]:
    matches = pattern.finditer(transcript.folded)
    return [each for each in matches if is_asserted(transcript, *each.span())]


def _is_negated(transcript: Transcript, match: re.Match[str]) -> bool:
    before = lead_in(transcript, match.start()).rpartition("\t")[2]
    return bool(_NEGATION.search(match[0]) or _NEGATED.search(before))


def _is_bare_land(transcript: Transcript) -> bool | None:
    """What is sold is named first: a house's history may speak of its plot."""
    plots = [e for e in _asserted(transcript, _BARE_LAND) if not _is_negated(transcript, e)]
    buildings = [
        each
        for each in _asserted(transcript, _BUILDING)
        if not _TO_BE_BUILT.search(lead_in(transcript, each.start()))
    ]
    first = min([*plots, *buildings], key=re.Match.start, default=None)
    return None if first is None else first in plots
