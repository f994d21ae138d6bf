"""The shipped weights, on invented documents that they were not fitted on."""

import pytest

from benchmarks.fitting.recording import Examiner, read
from benchmarks.fitting.samples import invented_sample
from benchmarks.fitting.tally import Tally
from liasse.extraction.scoring import shipped_scorer

# Every tenth seed would be scanned.
SEEDS = [seed for seed in range(100_000, 100_300) if seed % 10]
FLOORS = {"fields": 0.97, "sure": 0.87, "sure-right": 0.993, "lines": 0.9, "taxes": 0.95}
FLOORS |= {"split": 0.95}


def figures(samples, weights):
    tally = Tally()
    for sample in samples:
        tally.add(sample, read(sample, weights, Examiner))
    return tally.figures()


@pytest.fixture(scope="module")
def samples():
    return list(map(invented_sample, SEEDS))


def test_accuracy_holds(samples):
    reached = figures(samples, shipped_scorer().weights)
    assert {name: reached[name] for name in FLOORS if reached[name] < FLOORS[name]} == {}
    assert reached["invented"] < 0.03


def test_the_floor_is_not_reached_without_the_weights_of_a_total(samples):
    weights = shipped_scorer().weights | {"total": {}}
    assert figures(samples[:60], weights)["fields"] < FLOORS["fields"]
