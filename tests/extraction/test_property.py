"""The age and the traits of a property, in invented sentences. Their truth is model-labelled."""

import pytest

from liasse.extraction.paper_type import Paper
from liasse.extraction.surveys.built import built
from liasse.extraction.surveys.traits import traits
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions


def paper(text):
    return Paper.of([TextPart(TextContent(text)).read(0, OcrOptions())])


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("Une maison d'habitation édifiée en\n1972 comprenant un séjour.", (1972, 1972)),
        ("Une maison avec garage construite en 1964.", (1964, 1964)),
        ("Année de construction : Avant 1948", (None, 1947)),
        ("Date du permis de construire (date de construction) : < 1949", (None, 1948)),
        ("Période de construction\t1975-1977", (1975, 1977)),
        ("Type\tAnnée de construction\tSurface\nMaison\t1983\t90 m²", (1983, 1983)),
        ("Année de construction : ☐ avant 1949 ☒ de 1949 à 1974 ☐ après 1997", (1949, 1974)),
        ("Le permis de construire a été délivré après le 1er juillet 1997.", (1998, None)),
        ("Suivant permis de construire n° 12 accordé le 3 mai 2004.", (2004, 2004)),
        ("L'immeuble a été construit avant le 1er janvier 1949.", (None, 1948)),
        ("Un pavillon des années 60.", (1960, 1969)),
        ("Une longère bâtie au XIXème siècle.", (1801, 1900)),
        ("La construction date de 1931.", (1931, 1931)),
        (
            "Le BIEN a été construit après le 1er janvier 1949. Son permis de construire est\n"
            "antérieur au 1er juillet 1997.",
            (1949, 1996),
        ),
        ("Une piscine construite en 2015. La maison a été achevée en 1958.", (1958, 1958)),
        ("Ce constat concerne les immeubles construits avant le 1er janvier 1949.", None),
        ("Il est dû si le permis de construire a été délivré avant le 1er juillet 1997.", None),
        ("Tout immeuble bâti avant 1949 fait l'objet d'un constat.", None),
        ("Le bien n'a pas été construit avant 1949.", None),
        ("Année de construction : inconnue\nVisite en 2026", None),
    ],
)
def test_when_it_was_built(text, years):
    found = built(paper(text))
    assert (found and (found.earliest, found.latest)) == years


@pytest.mark.parametrize(
    ("text", "trait", "holds"),
    [
        ("Le BIEN est équipé d'une installation intérieure de gaz.", "gas", True),
        ("Le BIEN ne comporte pas d'installation intérieure de gaz.", "gas", False),
        ("Le logement n'est pas alimenté en gaz.", "gas", False),
        ("Installation gaz : non", "gas", False),
        ("Si le bien comporte une installation de gaz, un état est dû.", "gas", None),
        ("Il est raccordé au réseau public d'assainissement.", "off-mains-sewage", False),
        ("Il n'est pas raccordé au tout-à-l'égout.", "off-mains-sewage", True),
        ("Il est équipé d'un assainissement non collectif.", "off-mains-sewage", True),
        ("Assainissement : individuel", "off-mains-sewage", True),
        ("Les immeubles non raccordés au tout-à-l'égout sont contrôlés.", "off-mains-sewage", None),
        ("Dans un ensemble soumis au régime de la copropriété.", "co-ownership", True),
        ("Le bien n'est pas soumis au statut de la copropriété.", "co-ownership", False),
        ("Et les 85/1000èmes des parties communes générales.", "co-ownership", True),
        ("Un terrain à bâtir, pour la construction d'une maison.", "bare-land", True),
        ("Une maison. Le vendeur avait acquis un terrain à bâtir.", "bare-land", False),
        ("Il est situé dans une zone contaminée par les termites.", "termite-zone", True),
        ("Il n'est pas situé dans une zone contaminée par les termites.", "termite-zone", False),
        ("Termites\tNon requis (commune hors zone)", "termite-zone", False),
        ("CONDITION SUSPENSIVE D'OBTENTION DE PRÊT", "loan", True),
        ("L'acquéreur financera le prix au moyen d'un prêt bancaire.", "loan", True),
        ("Le bénéficiaire entend emprunter 90 000 euros.", "loan", True),
        ("Le bénéficiaire n'entend pas emprunter.", "loan", False),
        ("L'acquéreur déclare ne recourir à aucun prêt.", "loan", False),
        ("Il déclare qu'il n'entend pas contracter d'emprunt.", "loan", False),
        ("Il paiera sans l'aide d'aucun prêt. S'il recourt à un prêt, il le dira.", "loan", False),
        ("☐ avec recours à un prêt\n☒ sans recours à un prêt", "loan", False),
        ("☒ avec recours à un prêt\n☐ sans recours à un prêt", "loan", True),
    ],
)
def test_what_is_affirmed_or_denied(text, trait, holds):
    assert traits(paper(text)).get(trait) is holds
