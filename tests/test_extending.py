"""A type of paper, a check and a kind of job are each one module and its labels."""

import json
import subprocess
import sys

import pytest

from tests.support.extended import extended
from tests.support.extraction import invoice
from tests.support.processes import address, environment
from tests.support.waiting import until

WARRANTY = """
from liasse.extraction.fields import bills
from liasse.extraction.paper_type import PaperType

FIELDS = bills.FIELDS | {"endDate": "date"}
WARRANTY = PaperType("warranty", position=20, fields=FIELDS, extract=bills.extract)
"""
NO_DATE = """
from liasse.checks.rule import Alarm, CheckRule

def _find(papers, today):
    return (Alarm([paper]) for paper in papers if not paper.value("date"))

CHECK = CheckRule("no-date", position=20, find=_find)
"""
COUNT = """
import asyncio
from liasse.jobs.kinds import JobKind
from liasse.jobs.limits import Limit
from liasse.models.base import Model

class Text(Model):
    text: str

class Count(Model):
    words: int

async def _count(job, context):
    await asyncio.to_thread(job.claim.save_output, Count(words=len(job.arguments.text.split())))

KIND = JobKind("count", Text, _count, limits=lambda _flag, _settings: [Limit("count", 4)])
"""
ENQUEUE = """
import pathlib, sys
from liasse.jobs.handlers.count import KIND, Text
from liasse.store.paths import DataDir, JobFiles

folder = DataDir(pathlib.Path(sys.argv[1])).critiques
with folder.changing():
    KIND.enqueue(JobFiles(folder, "a" * 32), "count", Text(text="un deux trois"))
"""
LABELS = """
[type.warranty]
title = "Warranty"
name = "warranty"

[check.no-date]
title = "No date"
message = "{files} has no date."
"""


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    files = {
        "extraction/papers/warranty.py": WARRANTY,
        "extraction/vocabulary/added.toml": '[terms]\nwarranty = "garantie"',
        "checks/no_date.py": NO_DATE,
        "jobs/handlers/count.py": COUNT,
        "locales/en.toml": LABELS,
    }
    return extended(tmp_path_factory.mktemp("extended"), files)


def test_a_new_type_is_recognised_corrected_and_exported(serve, variables):
    server = serve(**variables)
    paper = invoice().replace("Facture", "Garantie").encode()
    result = server.read(paper)
    assert (result["documentType"], result["fields"]["total"]["value"]) == ("warranty", "1200.00")

    corrected = server.http.patch(f"{address(paper)}/fields", json={"endDate": "14/03/2035"})
    assert corrected.json()["fields"]["endDate"]["value"] == "2035-03-14"
    row = server.http.get("/api/folders/demo/export.csv").text.splitlines()[1]
    assert "warranty" in row
    assert "2035" in row


def test_a_new_check_is_raised_in_its_own_words(serve, variables):
    server = serve(**variables)
    server.read(b"Rien de plus.", "note.txt")
    (check,) = server.http.get("/api/folders/demo/checks").json()["checks"]
    assert (check["code"], check["message"]) == ("no-date", "note.txt has no date.")


def test_a_new_kind_of_job_runs_and_keeps_its_output(serve, data, variables):
    serve(**variables)
    subprocess.run([sys.executable, "-c", ENQUEUE, data], env=environment(**variables), check=True)
    (output,) = until(lambda: list(data.glob("cache/*/*.json")))
    assert json.loads(output.read_text())["words"] == 3
