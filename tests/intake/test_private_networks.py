"""The rule as a pure function: nothing here connects to anything."""

import pytest

from liasse.errors import LiasseError
from liasse.intake.links import Link, parse_list
from liasse.intake.private_networks import is_allowed, is_public

PRIVATE = """
127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 255.255.255.255
192.0.0.8 198.18.0.1 ::1 :: fe80::1 fc00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::ffff:100.64.0.1
::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["93.184.215.14", "2a00:1450::1", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e"]
)
def test_public(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("listed", "allowed"),
    [
        ("NAS", True),
        ("a, nas:8080", True),
        ("10.0.0.0/8", True),
        ("10.0.0.7", True),
        ("nas:80", False),
        ("as", False),
        ("", False),
    ],
)
def test_the_list_of_allowed_hosts(listed, allowed):
    assert is_allowed("nas", 8080, "10.0.0.7", listed) == allowed


def test_a_list_as_people_save_it():
    lines = [
        "\ufeff# feeds",
        " 12 : https://a.example/x?u=http://b#top ",
        "",
        "HTTP://b.example:8080/é  # a note",
        "file:///etc/hosts",
        "a.example",
        "x:http://me:secret@a.example/",
    ]
    parsed = dict(parse_list(lines))
    assert parsed.pop(2) == Link("https://a.example/x?u=http://b", "12")
    assert parsed.pop(4) == Link("http://b.example:8080/%C3%A9")
    assert [(number, type(each)) for number, each in parsed.items()] == [
        (n, LiasseError) for n in (5, 6, 7)
    ]
