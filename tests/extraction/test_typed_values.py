import pytest

from liasse.errors import LiasseError
from liasse.extraction.values import parse_value


@pytest.mark.parametrize(
    ("typed", "french", "english"),
    [
        ("630,000", "630.00", "630000.00"),
        ("1.234", None, "1.234"),
        ("1 234,5", "1234.50", "1234.50"),
        ("1\u202f234,56\xa0€", "1234.56", "1234.56"),
        ("$1,234.56", "1234.56", "1234.56"),
        ("1.234,56 EUR", "1234.56", "1234.56"),
        ("1.234.567", "1234567.00", "1234567.00"),
        ("CHF 1'234.50", "1234.50", "1234.50"),
        ("12.5", "12.50", "12.50"),
        ("12€50", "12.50", "12.50"),
        (",5", "0.50", "0.50"),
        ("0,125", "0.125", "0.125"),
        ("− 96", "-96.00", "-96.00"),
        ("(96.00)", "-96.00", "-96.00"),
        ("96,00-", "-96.00", "-96.00"),
        *((typed, None, None) for typed in ("1,2,3", "12 34", "1,234,56", ",", "1e5", "9" * 30)),
    ],
)
def test_an_amount_follows_the_readers_language(typed, french, english):
    for lang, value in (("fr", french), ("en", english)):
        if value:
            assert parse_value("total", typed, lang) == value
        else:
            with pytest.raises(LiasseError, match="total"):
                parse_value("total", typed, lang)


@pytest.mark.parametrize(
    "typed", ["010826", "01082026", "20260801", "1/8/26", "1.8.26", "1 8 26", "1er août 2026"]
)
def test_a_date_is_taken_as_it_is_keyed(typed):
    assert parse_value("date", typed, "fr") == "2026-08-01"


@pytest.mark.parametrize("typed", ["310226", "10826", "0108", "08/25/2026"])
def test_what_is_no_date_in_french_is_refused(typed):
    with pytest.raises(LiasseError, match="must be a date"):
        parse_value("date", typed, "fr")


def test_a_name_loses_the_characters_that_would_act_on_a_screen():
    assert parse_value("seller", " Aubrac\x00\u202e\tet  fils") == "Aubrac et fils"
