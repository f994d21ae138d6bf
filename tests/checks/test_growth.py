"""The work of the checks grows in step with a folder. It is counted in calls, and not timed."""

import cProfile
import pstats

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz import fuzz

from benchmarks import growth
from liasse.checks import find_alarms
from liasse.checks.spellings import Spellings
from liasse.documents.alarms import folder_alarms
from liasse.store.callers import OFFICE
from liasse.store.paths import DataDir
from tests.support import sale
from tests.support.extraction import invoice
from tests.support.waiting import until


def calls_for(make, size):
    papers = sale.filed({str(number): make(number) for number in range(size)})
    with cProfile.Profile() as profile:
        find_alarms(papers, "demo", sale.TODAY)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("make", [growth.one_total, growth.undated_letters])
def test_four_times_the_papers_take_about_four_times_the_work(make):
    assert calls_for(make, 400) < 6 * calls_for(make, 100)


@pytest.mark.parametrize("make", [growth.one_total, growth.undated_letters])
def test_a_copy_of_the_first_of_many_alike_is_found_though_a_word_is_misread(make):
    papers = {str(number): make(number) for number in range(100)} | {"copy": make(0)}
    clues = papers["copy"]["clues"]
    clues["sketch"] = clues["sketch"].partition(" ")[2]
    papers["copy"]["fields"].pop("number", None)
    assert [each["fileHashes"] for each in sale.alarms(papers)] == [["0", "copy"]]


@given(
    st.text("abcde", max_size=30), st.integers(0, 30), st.integers(0, 3), st.text("ab", max_size=3)
)
def test_no_near_spelling_escapes_the_index(name, start, lost, added):
    other = name[:start] + added + name[start + lost :]
    assert (Spellings([name]).nearest(other) is not None) == (fuzz.ratio(name, other) >= 90)


def test_alarms_are_kept_until_a_paper_changes(server):
    folder = DataDir(server.data).folder("demo")
    server.read(invoice().encode())
    assert until(lambda: folder_alarms(folder, OFFICE) is folder_alarms(folder, OFFICE))
    server.read(invoice(total="1 300,00").encode())
    assert [each.rule.code for each in folder_alarms(folder, OFFICE)] == ["totals-mismatch"]
