"""Whether a bill is for a service to a home, and so proves an address. A builder's does not."""

from liasse.extraction.paper_type import Paper
from liasse.extraction.sentences import wording

_SERVICE = wording(
    r"""(?<![a-z])(?:kwh|abonnements?|abonnee?|consommations?|point de livraison|pdl|pce
    |(?:releve|index|numero|n°) (?:du |de )?compteur|eau potable|distribution de l'eau
    |facture (?:d'|de )(?:eau|electricite|gaz|energie|telephone)|(?<!site\s)internet|fibre|adsl|box
    |forfait mobile|ligne fixe|loyers?|assurance habitation|ordures menageres
    |justificatif de domicile|meter reading|standing charge|broadband|line rental)\b"""
)


def is_utility_bill(paper: Paper) -> bool:
    return bool(_SERVICE.search(paper.transcript.folded))
