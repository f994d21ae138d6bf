"""Company, tax and account numbers with valid check digits."""

from collections.abc import Callable
from string import ascii_uppercase, digits

from stdnum import iban, luhn
from stdnum.au import abn
from stdnum.ch import uid
from stdnum.de import vat as german_vat
from stdnum.gb import vat as british_vat
from stdnum.ie import vat as irish_vat
from stdnum.in_ import gstin
from stdnum.nl import btw

from benchmarks.invented.dice import Dice


def grouped(number: str, *sizes: int) -> str:
    groups = []
    for size in sizes:
        groups.append(number[:size])
        number = number[size:]
    return " ".join(filter(None, [*groups, number]))


def company_numbers(country: str, dice: Dice) -> dict[str, str]:
    """The numbers of one firm, spaced as it prints them."""
    spaced = dice.maybe(0.55)
    if country in ("US", "CA", "MY", "ID"):
        return {}
    if country != "FR":
        vat = _vat_number(country, dice)
        sizes = {"GB": (2, 3, 4), "DE": (2, 3, 3), "AU": (2, 3, 3)}.get(country, ())
        return {"vat": grouped(vat, *sizes) if spaced else vat}
    siren = dice.choice("345789") + dice.digits(7)
    siren += luhn.calc_check_digit(siren)
    siret = f"{siren}000{dice.randint(1, 9)}"
    siret += luhn.calc_check_digit(siret)
    vat = f"FR{(12 + 3 * int(siren)) % 97:02}{siren}"
    return {
        "siren": grouped(siren, 3, 3) if spaced else siren,
        "siret": grouped(siret, 3, 3, 3) if spaced else siret,
        "vat": grouped(vat, *dice.one((2, 2, 3, 3), (4,), (2, 2))) if spaced else vat,
    }


def _vat_number(country: str, dice: Dice) -> str:
    schemes: dict[str, tuple[str, str, Callable[[str], bool]]] = {
        "DE": ("DE", "", german_vat.is_valid),
        "GB": ("GB", "", british_vat.is_valid),
        "NL": ("NL", "B01", btw.is_valid),
        "CH": ("CHE", "", uid.is_valid),
        "AU": ("", "", abn.is_valid),
    }
    if country == "BE":
        body = dice.one("04", "06", "08") + dice.digits(6)
        return f"BE{body}{97 - int(body) % 97:02}"
    if country == "IE":
        body = dice.digits(7)
        return f"IE{body}{irish_vat.calc_check_digit(body)}"
    if country == "IN":
        body = f"{dice.one(24, 27, 29, 33)}{dice.letters(3)}C{dice.letters(1)}{dice.digits(4)}K1Z"
        return next(body + end for end in digits + ascii_uppercase if gstin.is_valid(body + end))
    prefix, suffix, is_valid = schemes[country]
    number = int(dice.digits(9 if prefix else 11)) * 9 // 10 + (10**7 if prefix else 10**9)
    while not is_valid(f"{prefix}{number}{suffix}"):
        number += 1
    return f"{prefix}{number}{suffix}"


def account_number(country: str, dice: Dice) -> str:
    """A compact IBAN, or nothing where banks do not use them."""
    if country == "FR":
        account = dice.one("1", "3") + dice.digits(4) + "0" + dice.digits(4) + "0" + dice.digits(10)
        account += f"{97 - int(account) * 100 % 97:02}"
    elif country == "DE":
        account = dice.digits(8) + "00" + dice.digits(8)
    elif country == "BE":
        account = "001" + dice.digits(7)
        account += f"{int(account) % 97 or 97:02}"
    elif country == "CH":
        account = "00" + dice.digits(15)
    elif country == "NL":
        account = dice.letters(4) + "0" + dice.digits(9)
    elif country in ("GB", "IE"):
        account = dice.letters(4) + dice.digits(14)
    else:
        return ""
    return country + iban.calc_check_digits(f"{country}00{account}") + account
