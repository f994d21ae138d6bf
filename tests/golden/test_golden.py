"""The saved pages of invented documents, each beside the values that must be found in them."""

import json

import pytest

from tests.golden.results import DOCUMENTS, found_in


@pytest.mark.parametrize("directory", DOCUMENTS, ids=lambda path: path.name)
def test_saved_pages_give_the_golden_result(directory):
    assert found_in(directory) == json.loads((directory / "result.json").read_text())
