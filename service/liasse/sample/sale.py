"""The papers of the sample's sale. Its dates follow the day, so that only one report is too old.

The faults: the deposit's words and figures, the buyer's birth date and the price on the
loan offer, the parcel on the tax notice, the termite report's age, and no card for the seller.
"""

from datetime import date, timedelta

from liasse.sample.drawing import scanned, titled

_PROMISE = """\
Le {promised}, par-devant Maître Inès Rouvier, notaire à Nantes, ont comparu :

PROMETTANT
Monsieur Octave Lucien BRUNEL, retraité, demeurant 8 rue des Ormeaux, 44100 Nantes, \
né à Angers le 4 février 1957, célibataire.

BÉNÉFICIAIRE
Madame Salomé Jeanne DELORME, libraire, demeurant 27 quai des Grèves, 44200 Nantes, \
née à Vannes le 19 octobre 1986, célibataire.

DÉSIGNATION
Une maison d'habitation construite en 2004 et son jardin, 8 rue des Ormeaux à Nantes, \
cadastrés section KT numéro 318. La maison n'a pas d'installation de gaz. Elle est raccordée \
au réseau public d'assainissement, et se trouve dans une zone contaminée par les termites.

PRIX
La vente aura lieu moyennant le prix de trois cent douze mille euros (312 000,00 €).
Le bénéficiaire verse ce jour entre les mains du notaire, qui la gardera jusqu'à la vente, une \
indemnité d'immobilisation de quinze mille six cents euros (16 500,00 €).

FINANCEMENT
La promesse est faite sous la condition suspensive de l'obtention d'un prêt de 240 000,00 €.

RÉALISATION
L'acte authentique de vente sera signé au plus tard le {signing}."""

_TITLE_DEED = """\
L'an deux mille onze, le neuf mai, Maître Gaspard Thévenot, notaire à Nantes, a reçu la \
présente vente.

VENDEUR
Madame Yvonne Berthe CAILLAUD, demeurant 3 place du Lavoir, 44400 Rezé, \
née à Cholet le 23 juillet 1938.

ACQUÉREUR
Monsieur Octave Lucien BRUNEL, demeurant 14 rue des Tanneurs, 49000 Angers, \
né à Angers le 4 février 1957.

DÉSIGNATION
Une maison d'habitation et son jardin, 8 rue des Ormeaux à Nantes, cadastrés section KT \
numéro 318.

PRIX
La vente est conclue moyennant le prix de cent quatre-vingt-sept mille euros (187 000,00 €), \
payé comptant."""

_IDENTITY_CARD = """\
RÉPUBLIQUE FRANÇAISE

Nom : DELORME
Prénoms : Salomé, Jeanne
Sexe : F
Date de naissance : 19/10/1986
Lieu de naissance : Vannes
Date d'expiration : {card_expiry}"""

_LOAN_OFFER = """\
Caisse de crédit de l'Estuaire, 2 cours des Marées, 44000 Nantes
Date de l'offre : {offered}

Emprunteur : Madame Salomé DELORME, née le 19/10/1968

Objet : achat d'une maison, 8 rue des Ormeaux, 44100 Nantes
Prix d'acquisition : 321 000,00 €
Montant du prêt : 240 000,00 €
Durée : 240 mois, au taux fixe de 3,15 %"""

_REPORTS = """\
Diagnostics Ravel SARL, 12 boulevard des Granits, 44300 Nantes
Propriétaire : M. Octave BRUNEL
Bien : 8 rue des Ormeaux, 44100 Nantes, section KT n° 318

DIAGNOSTIC DE PERFORMANCE ÉNERGÉTIQUE
Réalisé le {surveyed}. Le logement est en classe C.

ÉTAT DE L'INSTALLATION INTÉRIEURE D'ÉLECTRICITÉ
Réalisé le {surveyed}. L'installation ne comporte aucune anomalie.

ÉTAT RELATIF À LA PRÉSENCE DE TERMITES
Réalisé le {surveyed}. Il n'a pas été repéré d'indice d'infestation.

ÉTAT DES RISQUES ET POLLUTIONS
Établi le {promised}. Le bien est en zone de sismicité modérée."""

_TAX_NOTICE = """\
Taxe foncière sur les propriétés bâties, commune de Nantes
Date d'établissement : {taxed}

Propriétaire : M. BRUNEL Octave
Adresse du bien : 8 rue des Ormeaux
Références cadastrales : KT 381

Montant à payer : 1 274,00 €
Date limite de paiement : {tax_due}"""

_BANK_DETAILS = """\
Banque des Deux Rives, agence de Nantes

Titulaire du compte : M. Octave BRUNEL
IBAN : FR76 9999 9000 0100 0000 0336 220"""

_DAYS_FROM_TODAY = {
    "surveyed": -270,
    "taxed": -110,
    "tax_due": -60,
    "promised": -40,
    "offered": -8,
    "signing": 50,
    "card_expiry": 2200,
}


def sale(today: date) -> dict[str, bytes]:
    days = {
        name: f"{today + timedelta(count):%d/%m/%Y}" for name, count in _DAYS_FROM_TODAY.items()
    }

    def paper(title: str, text: str) -> bytes:
        return titled(title, text.format_map(days))

    return {
        "Promesse de vente.jpg": scanned(paper("PROMESSE DE VENTE", _PROMISE), 0.6),
        "Titre de propriété.pdf": paper("ACTE DE VENTE", _TITLE_DEED),
        "Identité Delorme.pdf": paper("CARTE NATIONALE D'IDENTITÉ", _IDENTITY_CARD),
        "Offre de prêt.pdf": paper("OFFRE DE PRÊT IMMOBILIER", _LOAN_OFFER),
        "Diagnostics.pdf": paper("DOSSIER DE DIAGNOSTIC TECHNIQUE", _REPORTS),
        "Taxe foncière.pdf": paper("AVIS DE TAXE FONCIÈRE", _TAX_NOTICE),
        "RIB Brunel.pdf": paper("RELEVÉ D'IDENTITÉ BANCAIRE", _BANK_DETAILS),
    }
