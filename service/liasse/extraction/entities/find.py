"""All the entities of a document, the surest types first, each from the text that is left."""

from collections import Counter

from msgspec import Struct

from liasse.extraction.entities import amounts, contacts, names, places
from liasse.extraction.entities.accounts import find_accounts
from liasse.extraction.entities.amounts import Figure
from liasse.extraction.entities.civil_status import find_boxed_names
from liasse.extraction.entities.country import HOME_COUNTRIES, Country, find_country
from liasse.extraction.entities.dates import find_dates
from liasse.extraction.entities.entity import Entity, UsedSpans, of_type
from liasse.extraction.entities.identifiers import find_identifiers
from liasse.extraction.entities.mrz import find_mrz
from liasse.extraction.entities.spacy_names import find_names
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript
from liasse.models.fields import format_amount


class FoundEntities(Struct, frozen=True):
    entities: list[Entity]
    figures: list[Figure]
    """Every number that may be money, with or without its currency."""
    currency_signs: list[tuple[int, int, str]]
    guessed_dates: list[Entity]
    country: Country | None


# A sign far from any figure is often a misread S.
_DOLLARS = LazyPattern(r"\$(?:\s?[\d.)]|(?<=\d\$)|(?<=\d \$))")


def find_entities(
    transcript: Transcript,
    language: str | None,
    known_dates: frozenset[str] = frozenset(),
    spacy_model: str = "",
) -> FoundEntities:
    text, folded = transcript.text, transcript.folded
    taken = UsedSpans(len(text))
    found = taken.keep(find_mrz(transcript))
    found += taken.keep(contacts.find_urls_and_emails(text))
    found += taken.keep(find_accounts(transcript))
    found += taken.keep(find_identifiers(transcript))

    origin = find_country(transcript, language, found)
    country = origin.code if origin else None
    home = HOME_COUNTRIES.get(language or "")
    registered = Counter(entity.value[:2] for entity in of_type(found, "iban", "vat"))
    countries = [each for each in (country, *registered, home) if each and each.isalpha()]
    signs = amounts.currency_signs(folded, country, language)
    dates = find_dates(
        folded,
        month_first=not home and (country or ("US" if _DOLLARS.search(text) else None)) == "US",
        habit_is_sure=bool(home) or bool(origin and origin.tells_how_dates_are_written),
        known=known_dates,
    )
    found += taken.keep(dates.entities)
    found += taken.keep(contacts.find_phones(transcript, list(dict.fromkeys(countries)), taken))

    figures = [each for each in amounts.find_figures(folded, signs) if taken.is_free(*each[:2])]
    found += taken.keep(amount_entity(each, each.currency) for each in figures if each.currency)
    located = list(places.find_places(transcript))
    towns = UsedSpans(len(text)).keep(of_type(located, "location"))  # They lie inside addresses.
    found += taken.keep(names.find_organizations(transcript))
    found += taken.keep(of_type(located, "address"))
    found += taken.keep(names.find_people(transcript))
    found += taken.keep(find_boxed_names(transcript))
    taken.keep(towns)
    if spacy_model:
        found += taken.keep(find_names(transcript, spacy_model))
    entities = sorted(found + towns, key=lambda entity: entity.start)
    return FoundEntities(entities, figures, signs, dates.guessed, origin)


def amount_entity(figure: Figure, currency: str | None) -> Entity:
    value = format_amount(figure.value)
    return Entity("amount", figure.start, figure.end, value, None, {"currency": currency})
