"""Two people at one paper: the second is refused, and told what the first did."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.test_papers import BOTH, change, split
from tests.support.processes import address

PATH = address(BOTH)


def saw(**values):
    return {"fields": {name: {"value": value} for name, value in values.items()}}


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ({"fields": {"total": "70"}}, {"fields": {"total": "80"}}, "Total TTC vient de passer à"),
        ({"fields": {"total": "70"}}, {"fields": {"total": None}}, "70,00"),
        ({"fields": {"total": ""}}, {"fields": {"total": "80"}}, "vidé"),
        ({"fields": {"buyer": "Brunel"}}, {"fields": {"buyer": "Lucas"}}, "Brunel"),
        ({"fields": {"buyer": "Brunel"}}, {"review": "approved"}, "Brunel"),
        ({"type": "credit-note"}, {"type": "receipt"}, "Avoir"),
        ({"lines": [{"amount": "5"}]}, {"lines": []}, "lignes"),
    ],
)
def test_a_change_to_what_has_changed_is_refused(server, first, second, told):
    seen = server.read(BOTH)["papers"][1]
    change(server, BOTH, 2, **first, seen=seen)
    server.settled()
    before = server.http.get(PATH).json()
    reply = server.http.patch(
        f"{PATH}/papers/2", json=second | {"seen": seen}, headers={"Accept-Language": "fr"}
    )
    assert (reply.status_code, told in reply.json()["error"]["message"]) == (409, True), reply.text
    assert server.http.get(PATH).json() == before


def test_only_one_of_several_at_once_is_kept_and_other_values_stay_free(server):
    server.read(BOTH)

    def type_total(total):
        body = {"total": total, "seen": saw(total="1200.00")}
        return server.http.patch(f"{PATH}/fields", json=body).status_code

    totals = ["1.00", "2.00", "3.00", "4.00"]
    with ThreadPoolExecutor() as pool:
        statuses = [*pool.map(type_total, totals)]
    assert sorted(statuses) == [200, 409, 409, 409]
    kept = totals[statuses.index(200)]
    assert type_total(kept) == 200  # As when a reply was lost.
    paper = change(server, BOTH, 1, fields={"iban": ""}, seen={"pages": [1]})["papers"][0]
    seen = saw(number=paper["fields"]["number"]["value"])
    paper = change(server, BOTH, 1, fields={"number": "Z-9"}, seen=seen)["papers"][0]
    assert paper["corrections"] == {"total": kept, "iban": "", "number": "Z-9"}


def test_a_boundary_is_not_moved_from_where_it_no_longer_is(server):
    seen = {"starts": [each["pages"][0] for each in server.read(BOTH)["papers"]]}
    split(server, BOTH, [1])
    reply = server.http.put(f"{PATH}/papers", json={"starts": [1, 3], "seen": seen})
    assert (reply.status_code, "split anew, at page 1." in reply.text) == (409, True)
    reply = server.http.put(f"{PATH}/papers", json={"starts": [1, 3], "seen": {"starts": [1]}})
    assert [each["pages"] for each in reply.json()["papers"]] == [[1, 2], [3]]
