"""Telling a text's language by its commonest words, and by those of its invoices."""

import re
from collections import Counter

_WORDS = {
    "fr": """le la les de des du et est une un pour dans que qui sur par au aux avec ce il ne pas
        à en se sa son ses nous vous je elle été être cette mais ou où l d qu n plus sont leur
        lui facture tva ttc ht montant rue prix quantité paiement échéance reçu merci
        monsieur madame""",
    "en": """the of and to is that for with was this by from are be it you at not your in as on he
        his her she had have has they their we were which an or but will shall a i my would
        invoice amount tax due payment price quantity qty cash receipt thank street change""",
    "de": """der die das und ist den dem des von zu mit sich auf für nicht ein eine im in an wir sie
        ihr ihre bei bis nach aus vom zum zur wird werden auch oder es am
        rechnung betrag mwst ust datum menge preis summe gmbh straße zahlung netto brutto""",
    "nl": """de het een en van in is dat op te voor met zijn niet aan er ook als bij uw wij u deze
        naar wordt factuur btw bedrag datum aantal prijs totaal betaling""",
    "es": """el la los las de del y en que un una es por con para su al lo se no como más sus pero a
        factura iva importe fecha cantidad precio pago""",
    "it": """il la le di del della dei e è che un una per con non in si da al alla sono gli nel a
        come più fattura iva importo data quantità prezzo totale pagamento""",
    "pt": """o a os as de do da dos das e é que um uma em no na para com não por se ao mais seu sua
        fatura iva valor data quantidade preço pagamento""",
}
_VOCABULARIES = {code: frozenset(words.split()) for code, words in _WORDS.items()}
_SAMPLE_CHARACTERS = 50_000


def has_common_words(text: str) -> bool:
    """Whether it reads like one of these languages, and not like a cipher of one."""
    words = (match[0] for match in re.finditer(r"[^\W\d_]{3,}", text[:_SAMPLE_CHARACTERS].lower()))
    common = (word for word in words if any(word in each for each in _VOCABULARIES.values()))
    first = next(common, None)
    return any(word != first for word in common)


def detect_language(text: str, *, lead: int = 1) -> str | None:
    """The two-letter language that has at least `lead` more of the text's words than any other."""
    counts = Counter(re.findall(r"[^\W\d_]+", text[:_SAMPLE_CHARACTERS].lower()))
    scores = Counter(
        {code: sum(counts[word] for word in words) for code, words in _VOCABULARIES.items()}
    )
    (best, score), (_, runner_up) = scores.most_common(2)
    return best if score - runner_up >= lead else None
