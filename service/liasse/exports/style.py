"""The kinds of export, and the words and number formats that they use."""

from dataclasses import dataclass
from typing import Self

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
    "zip": "application/zip",
}

# English, then French.
_WORDS = {
    "exhibit": ("No.", "N°"),
    "fileName": ("File", "Fichier"),
    "status": ("Status", "État"),
    "documentType": ("Type", "Type"),
    "number": ("Number", "Numéro"),
    "date": ("Date", "Date"),
    "dueDate": ("Due date", "Échéance"),
    "seller": ("Seller", "Vendeur"),
    "buyer": ("Buyer", "Acheteur"),
    "net": ("Net", "Total HT"),
    "tax": ("Tax", "TVA"),
    "total": ("Total", "Total TTC"),
    "currency": ("Currency", "Devise"),
    "iban": ("IBAN", "IBAN"),
    "pageCount": ("Pages", "Pages"),
    "notes": ("Notes", "Remarques"),
    "fileHash": ("SHA-256", "SHA-256"),
    "page": ("Page", "Page"),
    "value": ("Value", "Valeur"),
    "text": ("As written", "Tel qu’écrit"),
    "check": ("Check", "Contrôle"),
    "message": ("Message", "Message"),
    "documents": ("Documents", "Documents"),
    "entities": ("Entities", "Entités"),
    "checks": ("Checks", "Contrôles"),
    "exhibits": ("List of exhibits", "Bordereau de pièces"),
    "left-out": ("not included", "non jointe"),
    "originals": ("originals", "originaux"),
    "results": ("results", "resultats"),
    "done": ("read", "lu"),
    "processing": ("pending", "en attente"),
    "error": ("failed", "en échec"),
    "invoice": ("invoice", "facture"),
    "credit-note": ("credit note", "avoir"),
    "receipt": ("receipt", "reçu"),
    "identity": ("identity", "pièce d’identité"),
    "bank-details": ("bank details", "RIB"),
    "contract": ("contract", "contrat"),
    "letter": ("letter", "courrier"),
    "other": ("other", "autre"),
    "valid": ("valid", "valide"),
    "repaired": ("repaired", "réparé"),
    "invalid": ("invalid", "invalide"),
}


@dataclass(frozen=True)
class Style:
    lang: str = "fr"
    international: bool = False

    @classmethod
    def chosen(cls, lang: str | None, style: str) -> Self:
        international = style == "international"
        return cls(lang or ("en" if international else "fr"), international)

    def say(self, key: str) -> str:
        return _WORDS[key][self.lang == "fr"] if key in _WORDS else key
