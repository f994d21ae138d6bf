"""How a job ends: with `<hash>.json` or with `<hash>.error`.

A result stays until another replaces it, so a document can have both, from different jobs.
"""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from liasse import clock
from liasse.errors import LiasseError
from liasse.models.job import READ, Failure, Flag, Job, JobOutput, Origin, Outcome
from liasse.models.result import Result, ResultSummary
from liasse.store.files import names_in, read_if_present
from liasse.store.paths import HASH_PATTERN, Folder, JobFiles
from liasse.store.records import write_json

AnyOutcome = ResultSummary | JobOutput | Failure
_Outcome = TypeVar("_Outcome", bound=Outcome)

_STORED: TypeAdapter[Result | Failure | JobOutput] = TypeAdapter(
    Annotated[Result | Failure | JobOutput, Field(union_mode="left_to_right")],
    config=ConfigDict(defer_build=True),
)


def heading_of(files: JobFiles, job: Job) -> Outcome:
    return Outcome(
        file_hash=files.name,
        folder_hash=files.folder.hash,
        file_name=job.file_name,
        timestamp=clock.timestamp(),
        job_id=job.job_id,
    )


def failure_of(files: JobFiles, job: Job, error: LiasseError) -> Failure:
    is_document = job.kind == READ
    return Failure(
        **dict(heading_of(files, job)),
        origin=job.arguments(Origin) if is_document else None,
        kind=None if is_document else job.kind,
        url=job.target.url,
        error=error.problem(),
    )


def write_result(files: JobFiles, result: Result | JobOutput) -> None:
    write_json(result, files.result)


def write_error(files: JobFiles, job: Job, error: LiasseError) -> None:
    write_json(failure_of(files, job, error), files.error)


def relabelled(outcome: _Outcome, files: JobFiles, job: Job) -> _Outcome:
    """With the name and the folder that its document has now."""
    if (outcome.file_name, outcome.folder_hash) == (job.file_name, files.folder.hash):
        return outcome
    return outcome.model_copy(update={"file_name": job.file_name, "folder_hash": files.folder.hash})


def relabel_outcomes(files: JobFiles, job: Job) -> None:
    """For the search index, and for scripts. The caller holds the folder's lock."""
    for path in (files.result, files.error):
        if outcome := _load(path):
            write_json(relabelled(outcome, files, job), path)


def read_result(files: JobFiles, *, whole: bool = False) -> ResultSummary | None:
    """A document's stored result, whichever job wrote it. `whole` gives a `Result`."""
    found = _read(files.result, whole)
    return found if isinstance(found, ResultSummary) else None


def read_failure(files: JobFiles) -> Failure | None:
    found = _read(files.error, whole=False)
    return found if isinstance(found, Failure) else None


def read_outcome(files: JobFiles, job_id: str | None, *, whole: bool = False) -> AnyOutcome | None:
    """The outcome of that job, or the latest if no job is named."""
    result = _read(files.result, whole)
    if result and job_id and result.job_id == job_id:
        return result
    stored = (each for each in (result, read_failure(files)) if each)
    matching = [each for each in stored if job_id in {None, each.job_id}]
    return max(matching, key=lambda each: each.timestamp, default=None)


def outcome_of_flag(files: JobFiles, flag: Flag, *, whole: bool = False) -> AnyOutcome | None:
    """The outcome that shows this flag's job to be finished, if there is one."""
    outcome = read_outcome(files, flag.job_id, whole=False)
    if outcome is None and flag.id_is_derived:
        # Such a flag asks for "a reading": any that ended after it was written answers it.
        latest = read_outcome(files, None)
        outcome = latest if latest and latest.timestamp > flag.timestamp else None
    return read_outcome(files, outcome.job_id, whole=True) if outcome and whole else outcome


def result_versions(folder: Folder) -> dict[str, str]:
    """For each result, oldest first, a text that changes with it or with its corrections."""
    corrections = _versions(folder.uploads, ".corrections")
    results = sorted(_versions(folder.cache, ".json").items(), key=lambda item: item[1])
    return {
        file_hash: "-".join(map(str, version + corrections.get(file_hash, ())))
        for file_hash, version in results
    }


def _versions(directory: Path, suffix: str) -> dict[str, tuple[int, ...]]:
    found: dict[str, tuple[int, ...]] = {}
    for name in names_in(directory):
        if name.endswith(suffix) and HASH_PATTERN.fullmatch(file_hash := name[: -len(suffix)]):
            with suppress(FileNotFoundError):
                stat = os.stat(f"{directory}/{name}")
                found[file_hash] = stat.st_mtime_ns, stat.st_size
    return found


def _read(path: Path, whole: bool) -> AnyOutcome | None:
    if whole:
        return _load(path)
    try:
        stat = path.stat()
    except FileNotFoundError:
        return None
    return _cached_summary(path, (stat.st_ino, stat.st_size, stat.st_ctime_ns))


def _load(path: Path) -> Result | Failure | JobOutput | None:
    """A garbled one counts as absent, since the cache can be made again."""
    try:
        return _STORED.validate_json(read_if_present(path) or b"")
    except ValidationError:
        return None


@lru_cache(maxsize=8192)
def _cached_summary(path: Path, _version: tuple[int, ...]) -> AnyOutcome | None:
    outcome = _load(path)
    return outcome.summary() if isinstance(outcome, Result) else outcome
