"""A document's result."""

from itertools import pairwise
from typing import Literal, Self

from pydantic import Field

from liasse.models.analysis import Analysis
from liasse.models.base import Model, Omittable
from liasse.models.entities import ResultEntity
from liasse.models.fields import DocumentType, Fields
from liasse.models.job import Flag, JobOptions, Origin, Outcome
from liasse.models.page import Box, Method
from liasse.models.papers import Features, PaperSummary, ResultPaper
from liasse.models.problems import DocumentWarning


class PageSummary(Model):
    """`start` and `end` are offsets into the text. `method` is null if it could not be read."""

    number: int
    method: Method | None = None
    confidence: float = 0
    rotation: int = 0
    start: int
    end: int


class ResultTable(Model):
    """An empty cell is "", and a spanning cell's text stands in its first."""

    page: int
    box: Box
    header_rows: int
    rows: list[list[str]]
    continues: bool = False
    """It goes on from the last table of the page before."""


class ExtractionSummary(Model):
    """`documentType`, `fields` and `clues` are those of the first paper that is not `other`."""

    language: str | None
    page_count: int
    document_type: DocumentType
    fields: Fields
    warnings: list[DocumentWarning]
    features: Features = Field(default=Features(), alias="clues")
    papers: tuple[PaperSummary, ...] = ()


class Extraction(ExtractionSummary):
    """All that follows from a document's pages."""

    text: str
    pages: list[PageSummary]
    entities: list[ResultEntity]
    tables: list[ResultTable] = Field(default_factory=list)
    papers: tuple[ResultPaper, ...] = ()

    def table_parts(self, index: int) -> list[ResultTable]:
        """That table, and those that go on from it."""
        parts, is_open = [self.tables[index]], False
        for before, table in pairwise(self.tables[index:]):
            if table.page > before.page:
                is_open = before is parts[-1]
            if table.continues and table.page > parts[-1].page and is_open:
                parts.append(table)
        return parts


class Timings(Model):
    queued_seconds: float = 0
    pages_seconds: float = 0
    extraction_seconds: float = Field(default=0, alias="understandingSeconds")
    run_seconds: float = 0


class Versions(Model):
    liasse: str


class ResultSummary(ExtractionSummary, Outcome):
    """A result without its text, pages, entities and rows."""

    status: Literal["done"] = "done"
    origin: Origin = Field(alias="source")
    options: JobOptions
    mime_type: str
    size: int
    timings: Timings
    versions: Versions
    analysis: Omittable[Analysis] = None
    corrections: Omittable[dict[str, str]] = None

    def with_warnings(self, warnings: list[DocumentWarning]) -> Self:
        return self.model_copy(update={"warnings": self.warnings + warnings}) if warnings else self


class Result(Extraction, ResultSummary):
    """`<hash>.json`. Corrections and the analysis are added to it when it is asked for."""

    def summary(self) -> ResultSummary:
        kept = {name: getattr(self, name) for name in ResultSummary.model_fields}
        return ResultSummary(**kept | {"papers": [paper.summary() for paper in self.papers]})


class Pending(Flag):
    """A job that is owed. A document that is being read again has its `earlierResult`."""

    file_name: str | None
    stage: Literal["queued", "running", "waiting"]
    pages_done: int
    page_count: int | None
    earlier_result: Omittable[Result | ResultSummary] = None
