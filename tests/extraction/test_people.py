"""Who sells, buys, borrows and holds, in the ways that papers put it. All are invented."""

import pytest

from tests.support.extraction import IBAN, extracted

PAUL = ("seller", "GALTIER", "Paul Henri", "1950-03-04")
ANNE = ("seller", "MOREAU", "Anne", "1952-07-09")
LISE = ("buyer", "VIDAL", "Lise", "1985-11-20")
SELLER = "Monsieur Paul Henri GALTIER, né à Nîmes le 4 mars 1950"
BUYER = "Madame Lise VIDAL, née à Sète le 20 novembre 1985"


def parties(text):
    keys = ("role", "surname", "givenNames", "birthDate")
    [paper] = extracted(text)["papers"]
    return [tuple(each[key] for key in keys if key in each) for each in paper["parties"]]


def deed(sellers, buyers=BUYER):
    return (
        f"COMPROMIS DE VENTE\n\nVENDEUR\n{sellers}\n\nACQUÉREUR\n{buyers}\n\nDÉSIGNATION\nUn mas."
    )


@pytest.mark.parametrize(
    "sellers",
    [
        """Monsieur Paul Henri GALTIER, et Madame Anne
MOREAU, son épouse, demeurant à ALÈS.
Monsieur est né à NÎMES (30000) le 4 mars 1950,
Madame est née à UZÈS le 9 juillet 1952. Mariés le 2 juin 1975.""",
        """M. GALTIER Paul, Henri et Mme MOREAU Anne, nés, la femme à Uzès le 09/07/1952
et le mari à Nîmes le 04/03/1950.""",
        """Monsieur Paul Henri GALTIER et Madame Anne GALTIER née MOREAU, nés respectivement
le quatre mars mil neuf cent cinquante et le neuf juillet mil neuf cent cinquante-deux.""",
        """Monsieur GALTIER (Paul, Henri) et Madame Anne MOREAU épouse GALTIER.
Madame MOREAU est née le 9 juillet 1952. Monsieur GALTIER est né le 4 mars 1950.""",
        """Paul Henri GALTIER, né le 4 mars 1950, divorcé de Madame Julie ROUX, représenté par
Madame Eva BLANC, clerc de notaire, née le 1er mai 1990.
Madame veuve SERRE, née Anne MOREAU le 9 juillet 1952 à Uzès, veuve de Monsieur Luc SERRE,
décédé le 3 mai 2020.""",
        """Nom : GALTIER\tPrénoms : Paul, Henri\nNé le : 04/03/1950
Nom : GALTIER\tNom de naissance : MOREAU\tPrénom : Anne\nNée le : 09/07/1952""",
        """Nom\tPrénoms\tDate de naissance
GALTIER\tPaul Henri\t04/03/1950\nMOREAU\tAnne\t09/07/1952""",
        """Nom\tGALTIER\tMOREAU\nPrénoms\tPaul Henri\tAnne
Date de naissance\t04/03/1950\t09/07/1952""",
    ],
)
def test_a_couple_is_read_however_it_is_written(sellers):
    assert parties(deed(sellers)) == [PAUL, ANNE, LISE]


@pytest.mark.parametrize(
    "sides",
    [
        f"{SELLER},\nci-après dénommé « le PROMETTANT »,\net {BUYER},\ndite « le BÉNÉFICIAIRE ».",
        f"Entre {SELLER}, d'une part,\net {BUYER}, d'autre part.",
        f"{SELLER}, promet de vendre à\n{BUYER}, qui accepte.",
        f"{SELLER}, vendeur,\net {BUYER}, acquéreur.",
        f"Le vendeur : {SELLER}.\nL'acheteur : {BUYER}.",
        f"Article 1 - Identification du vendeur\n{SELLER}\nArticle 2 - L'acquéreur\n{BUYER}",
        """LE VENDEUR\tL'ACQUÉREUR\nMonsieur Paul Henri GALTIER\tMadame Lise VIDAL
né le 4 mars 1950\tnée le 20 novembre 1985""",
        """Qualité\tNom\tPrénoms\tNé(e) le\nVendeur\tGALTIER\tPaul Henri\t04/03/1950
Acquéreur\tVIDAL\tLise\t20/11/1985""",
    ],
)
def test_the_sides_are_told_by_headings_or_set_phrases(sides):
    later = "DÉSIGNATION\nUn mas, acquis de Monsieur Marc FABRE, né le 2 mai 1921."
    text = f"PROMESSE DE VENTE\nReçue par Maître Eva BLANC, notaire.\n\n{sides}\n\n{later}"
    assert parties(text) == [PAUL, LISE]


def test_the_buyer_may_come_first():
    text = f"COMPROMIS DE VENTE\n{BUYER}, achète à\n{SELLER}, un mas."
    assert parties(text) == [LISE, PAUL]


@pytest.mark.parametrize(
    ("written", "surname", "given_names"),
    [
        ("Jean-Marie de LA TOUR", "de LA TOUR", "Jean-Marie"),
        ("LE BRAS Yann Marie", "LE BRAS", "Yann Marie"),
        ("Yann Le Bras", "Le Bras", "Yann"),
        ("Jean, Aldo, Marie D'ORSAY", "D'ORSAY", "Jean Aldo Marie"),
        ("DA COSTA JOAO", "DA COSTA", "JOAO"),
        ("Pierre MARTIN", "MARTIN", "Pierre"),
        ("Tiago Iuri Pinto", "Pinto", "Tiago Iuri"),
        ("Luc SAINT-\nANDRÉ", "SAINT-ANDRÉ", "Luc"),
    ],
)
def test_a_name_is_parted(written, surname, given_names):
    found = parties(deed(f"Monsieur {written}, né le 4 mars 1950."))
    assert found[0] == ("seller", surname, given_names, "1950-03-04")


@pytest.mark.parametrize(
    "wife",
    [
        "Madame Anne MOREAU, veuve de Monsieur Luc SERRE",
        "Madame Anne MOREAU, retraitée, épouse SERRE",
        "Madame Anne SERRE née MOREAU",
        "Madame MOREAU épouse SERRE Anne",
        "Nom de naissance : MOREAU\nNom d'usage : SERRE\nPrénom : Anne",
    ],
)
def test_a_married_name_is_kept_apart(wife):
    seller, _ = extracted(deed(wife))["papers"][0]["parties"]
    assert (seller["surname"], seller["givenNames"]) == ("MOREAU", "Anne")
    assert seller["marriedName"] == "SERRE"


def test_a_firm_is_a_party_and_its_manager_is_not():
    firm = f"La société dénommée LES PINS, société civile immobilière,\nreprésentée par {SELLER}."
    assert parties(deed(firm)) == [("seller", "LES PINS"), LISE]


@pytest.mark.parametrize(
    "holders",
    [
        "M PAUL GALTIER OU MME ANNE MOREAU",
        "GALTIER PAUL\nMOREAU ANNE",
        "M. GALTIER PAUL / MME MOREAU ANNE",
    ],
)
def test_bank_details_give_every_holder(holders):
    text = f"RIB\nTitulaire du compte\n{holders}\n4 RUE JEAN MOULIN\nIBAN {IBAN}"
    assert parties(text) == [("holder", "GALTIER", "PAUL"), ("holder", "MOREAU", "ANNE")]


@pytest.mark.parametrize(
    ("holder", "is_sure"),
    [
        ("M. Paul GALTIER\n4 rue Neuve\n34200 Sète", True),
        ("GALTIER Paul", True),
        ("M OU MME PAUL GALTIER", True),
        ("M. Paul GALTIER et Mme Anne MOREAU", True),
        ("JARDINS PAUL\nEMILE CREATIONS", False),
        ("M. Jean Pierre DE LA\nROCHE", False),
    ],
)
def test_a_labelled_holder_is_sure_unless_the_name_may_be_cut(holder, is_sure):
    text = f"RIB\n\nBanque du Lez, agence de Sète\n\nTitulaire du compte\n{holder}\nIBAN : {IBAN}"
    assert extracted(text)["fields"]["seller"]["sure"] == is_sure


def test_a_loan_names_its_borrowers_and_not_the_adviser_or_the_guarantor():
    text = f"""OFFRE DE PRÊT\nVotre conseiller : M. Marc FABRE\nEmprunteur\n{BUYER}
Caution\n{SELLER}\nMontant du prêt\t90 000,00 €"""
    assert parties(text) == [("borrower", *LISE[1:])]


@pytest.mark.parametrize(
    ("client", "holders"),
    [("Mme Lise VIDAL", [("holder", "VIDAL", "Lise")]), ("Vidal Conseil SARL\nMme Lise VIDAL", [])],
)
def test_only_a_private_persons_bill_has_holders(client, holders):
    text = f"""Gazéo SA\nFacture n° 7781 du 04/03/2026\n
Client :\n{client}\n4 rue Neuve\n34200 Sète

Total TTC\t120,00 €"""
    assert parties(text) == holders


@pytest.mark.parametrize(
    ("sellers", "is_doubted"),
    [(SELLER, False), ("Les consorts.", True), ("Monsieur GALTIER", True), ("M. Luc ROUX", True)],
)
def test_parties_that_are_read_in_part_are_to_check(sellers, is_doubted):
    assert ("parties" in extracted(deed(sellers))["papers"][0]["doubts"]) == is_doubted
