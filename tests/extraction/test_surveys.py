"""Surveys of a property. All are invented, and their truth is model-labelled."""

import pytest

from tests.support.extraction import extracted, fields, invoice

COVER = """Sondex Habitat
Amiante - Plomb - Gaz - Électricité - DPE
DOSSIER DE DIAGNOSTIC TECHNIQUE
Numéro de dossier : 25/SX/77
Date de la commande : 24/02/2025
Date du repérage : 03/03/2025
"""
VISIT = "2025-03-03"
INSURANCE = """ATTESTATION D'ASSURANCE
Contrat n° 4471 souscrit par Sondex Habitat, 2 rue Haute, 49000 Angers, pour :
Diagnostic amiante
Diagnostic gaz
Période de validité : du 01/01/2025 au 31/12/2025"""
CERTIFICATE = """Certificat de compétences
Domaine\tDate d'effet\tDate d'expiration
Plomb\t04/05/2021\t03/05/2028
Termites\t04/05/2021\t03/05/2028"""
LEAD = """CONSTAT DE RISQUE D'EXPOSITION AU PLOMB
Arrêté d'application : arrêté du 19 août 2011
Date de la visite : 03/03/2025
Adresse : 8 rue Basse, 49000 Angers
N° de contrat d'assurance : 4471
Date de validité : 31/12/2025
Si le constat révèle la présence de plomb, il vaut un an.
Lors de la présente mission, il a été repéré des revêtements contenant du plomb.
Page 1/1"""
ENERGY = """Diagnostic de performance énergétique
établi le : 04/03/2025
valable jusqu'au : 03/03/2035
Adresse : 8 rue Basse, 49000 Angers
Énergie\tConsommation\tFrais annuels
Gaz naturel\t14 200 kWh\t1 310 €
Électricité\t900 kWh\t180 €
Prix moyens des énergies indexés au 1er janvier 2021
Page 1/1"""
RISKS = """ÉTAT DES RISQUES
Arrêté préfectoral n° 12 du 05/06/2019
L'immeuble est situé dans le périmètre d'un PPR : non
Risque\tDébut\tFin\tArrêté
Inondation\t25/12/1999\t29/12/1999\t30/12/1999
Fait à Angers, le 05/03/2025"""

DOSSIERS = {
    "a summary with what was not needed": (
        COVER + "Mission\tConclusion\tDate\tÉchéance\n"
        "Amiante\tPrésence de matériaux amiantés\t03/03/2025\t02/03/2028\n"
        "Plomb\tNon concerné (bâti après le 01/01/1949)\t-\t-\n"
        "Termites\tNon réalisé\t-\t-\n"
        "Gaz\tNéant\t-\t-\n"
        "Électricité\tTableau à remplacer\n"
        "ERP\tNon concerné par un PPR\t04/03/2025\t03/09/2025",
        {
            "asbestos": (VISIT, "2028-03-02", True),
            "electricity": (VISIT, None, None),
            "risks": ("2025-03-04", "2025-09-03", None),
        },
    ),
    "a column of expiry dates alone": (
        COVER + "Rapport\tValable jusqu'au\nTermites\t02/09/2025\nGaz\t02/03/2028",
        {"termites": (VISIT, "2025-09-02", None), "gas": (VISIT, "2028-03-02", None)},
    ),
    "dates before the names": (
        COVER + "Date\tObjet\tAvis\n01/02/2025\tTermites\tAbsence\n05/07/2024\tGaz\tSans anomalie",
        {"termites": ("2025-02-01", None, False), "gas": ("2024-07-05", None, None)},
    ),
    "prose": (
        "Sondex Habitat - Rapport de diagnostic\nVisite du 3 mars 2025.\nL'état termites est "
        "négatif. Le constat plomb n'est pas requis.\nLe DPE donne la classe C.",
        {"termites": (VISIT, None, False), "energy": (VISIT, None, None)},
    ),
    "two in one line": (
        COVER + "État des installations de gaz et d'électricité : anomalies\nAmiante : néant",
        dict.fromkeys(("gas", "electricity"), (VISIT, None, None))
        | {"asbestos": (VISIT, None, False)},
    ),
    "the official form of risks": (
        RISKS.replace("Fait à", "prescrit\tapprouvé\tdate\t12/02/2014\nFait à"),
        {"risks": ("2025-03-05", None, None)},
    ),
    "side by side": (
        COVER + "Termites\tGaz\nAbsence.\tSans objet\n01/02/2025\n31/07/2025",
        {"termites": ("2025-02-01", "2025-07-31", False)},
    ),
    "a certificate's end on the next line": (
        LEAD.replace("N° de contrat", "Léa Roux, certification valable jusqu'au\n17/05/2040\nN°"),
        {"lead": (VISIT, None, True)},
    ),
    "a numbered form": (
        "ÉTAT PARASITAIRE\n1. Adresse\t8 rue Basse\n2. Établi le\t03/03/2025",
        {"termites": (VISIT, None, None)},
    ),
    "a letter with the findings": (
        "Objet : dossier de diagnostics\nVisite du 3 mars 2025.\n1° Amiante : absence\n"
        "2° Plomb : absence\n3° Termites : absence\nCordialement",
        dict.fromkeys(("asbestos", "lead", "termites"), (VISIT, None, False)),
    ),
    "boxes": (
        COVER + "☒ Constat amiante\t☐ Diagnostic gaz\n☐ État termites\t☒ Diagnostic électricité",
        {"asbestos": (VISIT, None, None), "electricity": (VISIT, None, None)},
    ),
    "a menu, then the summary": (
        COVER + "Objet de la mission\nConstat amiante\nDiagnostic gaz\nÉtat termites\n"
        "Diagnostic plomb\nFait à Angers, le 03/03/2025\fRésumé\n"
        "État termites\tIl n'a pas été repéré d'indice d'infestation.",
        {"termites": (VISIT, None, False)},
    ),
    "a list of contents": (
        COVER + "Diagnostics réalisés :\n- Amiante\n- Gaz\n- Plomb (non requis)",
        {"asbestos": (VISIT, None, None), "gas": (VISIT, None, None)},
    ),
    "contents in a sentence": (
        COVER + "Ce dossier comprend le DPE, l'état des risques et le constat amiante.",
        dict.fromkeys(("energy", "risks", "asbestos"), (VISIT, None, None)),
    ),
    "sections": (
        COVER + "1. Amiante\nLe permis étant postérieur à 1997, aucun repérage n'est requis.\n"
        "2. Plomb\nAbsence de plomb : un nouveau constat n'est pas nécessaire.\n"
        "3. Gaz\nLe logement n'est pas équipé.\n"
        "4. Électricité\nContrôle du 6 mai 2022, valable jusqu'au 5 mai 2025.",
        {"lead": (VISIT, None, False), "electricity": ("2022-05-06", "2025-05-05", None)},
    ),
    "a reminder of the periods": (
        COVER + "Gaz\tAucune anomalie\nRappel des durées de validité\n"
        "Amiante\tIllimitée en l'absence d'amiante\nPlomb\t1 an si présence de plomb",
        {"gas": (VISIT, None, None)},
    ),
    "a renewal": (
        COVER + "Termites\tAbsence d'indices\t10/01/2024\t09/07/2024\n"
        "Termites\tAbsence d'indices\t03/03/2025\t02/09/2025",
        {"termites": (VISIT, "2025-09-02", False)},
    ),
    "whole reports, with their author's papers": (
        "\f".join((COVER, LEAD, ENERGY, RISKS, INSURANCE, CERTIFICATE)),
        {
            "lead": (VISIT, None, True),
            "energy": ("2025-03-04", "2035-03-03", None),
            "risks": ("2025-03-05", None, None),
        },
    ),
    "lead alone": (LEAD, {"lead": (VISIT, None, True)}),
    "energy alone": (ENERGY, {"energy": ("2025-03-04", "2035-03-03", None)}),
    "risks alone": (RISKS, {"risks": ("2025-03-05", None, None)}),
    "a title on two lines": (
        "Rapport de mission de repérage des matériaux et produits\ncontenant de l'amiante\n"
        "Date du repérage : 03/03/2025\nIl n'a pas été repéré de matériaux contenant de l'amiante.",
        {"asbestos": (VISIT, None, False)},
    ),
    "no title": (
        "Sondex Habitat\nVisite du 3 mars 2025\nAmiante : absence\nGaz : anomalie A1",
        {"asbestos": (VISIT, None, False), "gas": (VISIT, None, None)},
    ),
}


@pytest.mark.parametrize(("text", "wanted"), DOSSIERS.values(), ids=DOSSIERS)
def test_the_reports_that_a_paper_holds(text, wanted):
    result = extracted(text)
    assert [paper["type"] for paper in result["papers"]] == ["diagnostic"]
    assert {
        each["kind"]: (each.get("date"), each.get("expiryDate"), each.get("isPositive"))
        for each in result["clues"]["sale"]["reports"]
    } == wanted


def test_a_dossier_expires_with_its_first_report():
    text, _ = DOSSIERS["a summary with what was not needed"]
    assert fields(extracted(text)) == {
        "number": "25/SX/77",
        "date": VISIT,
        "expiryDate": "2025-09-03",
    }


@pytest.mark.parametrize(
    "reference", ["Dossier\t25-77", "Rapport avant vente n° 25-77", "Réf. du dossier : 25-77"]
)
def test_a_report_names_its_owners_in_a_sentence(reference):
    result = extracted(f"""ÉTAT RELATIF À LA PRÉSENCE DE TERMITES\nRapport : 04/03/2025\n{reference}
À la demande de M. Paul ROUX et Mme Lise VIDAL, propriétaires, Mme Anne SERRE a visité le bien.""")
    assert fields(result)["number"] == "25-77"
    assert [each["surname"] for each in result["papers"][0]["parties"]] == ["ROUX", "VIDAL"]


def test_the_surveyors_invoice_is_a_paper_of_its_own():
    bill = invoice().replace("Réfection du faîtage, main-d'œuvre comprise", "Diagnostic amiante")
    papers = extracted(f"{LEAD}\f{bill}")["papers"]
    assert [paper["type"] for paper in papers] == ["diagnostic", "invoice"]


@pytest.mark.parametrize(
    "text",
    [
        "DEVIS\nDiagnostic amiante\t90,00 €\nDiagnostic gaz\t80,00 €\nTotal TTC\t170,00 €",
        "Objet : votre vente\nMadame,\nIl nous manque :\nDiagnostic amiante\nÉtat des risques\n"
        "Veuillez agréer nos salutations.",
        "COMPROMIS DE VENTE\nEntre les soussignés, il a été convenu ce qui suit.\n"
        "Diagnostic amiante\nIl a été établi le 3 mars 2025 : absence d'amiante.",
    ],
)
def test_a_paper_that_only_speaks_of_surveys_is_not_one(text):
    assert extracted(text)["papers"][0]["type"] != "diagnostic"
