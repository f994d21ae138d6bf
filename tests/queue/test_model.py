"""The store against a model of it, through any order of uploads, claims, deaths and deletions."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from liasse.documents.listing import list_states, results_in
from liasse.documents.removal import cancel, erase
from liasse.documents.submit import ReadOptions, UploadedFile, retry, submit
from liasse.errors import LiasseError
from liasse.models.job import Failure, JobOptions
from liasse.models.result import Result
from liasse.queue import orphans
from liasse.queue.claims import Claim, JobWithdrawnError
from liasse.store.incoming import IncomingFile
from liasse.store.outcomes import heading_of
from liasse.store.paths import DataDir
from tests.support.extraction import extracted, heading
from tests.support.processes import sha256

CONTENTS = st.sampled_from([b"%PDF-one", b"%PDF-two"])
EXTRACTION = extracted("Bonjour")


class Store(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.data = DataDir(Path(tempfile.mkdtemp()))
        self.folder = self.data.folder("demo")
        self.expected = {}  # Hash -> "processing", "done" or an error's code.
        self.results = {}  # Hash -> the options of its latest result.
        self.options = {}
        self.claims = {}
        self.withdrawn = set()

    def teardown(self):
        for claim in self.claims.values():
            claim.release()
        shutil.rmtree(self.data.root)

    def move(self, file_hash, status):
        self.expected[file_hash] = status
        self.withdrawn.add(file_hash)

    @rule(content=CONTENTS, options=st.sampled_from([{}, {"lang": "fra"}]))
    def upload(self, content, options):
        with IncomingFile(self.data, 100) as incoming:
            incoming.write(content)
            document, verdict = submit(
                self.folder,
                UploadedFile.of(incoming, "a.pdf"),
                ReadOptions(JobOptions(**options)),
            )
        status = self.expected.get(document.hash)
        if status == "processing" and self.options[document.hash] == options:
            assert verdict == "already-pending"
        elif status in {"done", "cancelled"} and self.results.get(document.hash) == options:
            assert verdict == "already-read"
        else:
            assert verdict == "queued"
        if verdict == "queued":
            self.options[document.hash] = options
            self.move(document.hash, "processing")

    @rule(content=CONTENTS)
    def claim(self, content):
        file_hash = sha256(content)
        claim = Claim.take(self.folder.document(file_hash).job)
        free = self.expected.get(file_hash) == "processing" and file_hash not in self.claims
        assert bool(claim) == free
        if claim:
            self.claims[file_hash] = claim
            self.withdrawn.discard(file_hash)

    @precondition(lambda self: self.claims)
    @rule(draw=st.data(), ending=st.sampled_from(["done", "corrupt", "death"]))
    def end(self, draw, ending):
        file_hash = draw.draw(st.sampled_from(sorted(self.claims)))
        claim, wrote = self.claims.pop(file_hash), False
        with suppress(JobWithdrawnError):
            claim.save_pages({1: b"page"})
            if ending == "done":
                own = heading_of(claim.files, claim.job).model_dump() | {
                    "options": claim.job.options
                }
                claim.save_result(Result.model_validate(heading(file_hash) | EXTRACTION | own))
                self.results[file_hash] = self.options[file_hash]
            elif ending == "corrupt":
                claim.fail(LiasseError("corrupt.file"))
            wrote = True
        claim.release()
        assert wrote == (file_hash not in self.withdrawn)
        if wrote and ending != "death":
            self.expected[file_hash] = ending

    @rule(content=CONTENTS, action=st.sampled_from(["retry", "cancel", "delete"]))
    def act(self, content, action):
        document = self.folder.document(sha256(content))
        status = self.expected.get(document.hash)
        if status is None:
            with pytest.raises(LiasseError, match="no such document"):
                cancel(document)
        elif action == "retry":
            retry(document, ReadOptions())
            if status != "processing":
                self.move(document.hash, "processing")
        elif action == "cancel":
            cancel(document)
            if status == "processing":
                self.move(document.hash, "cancelled")
        else:
            erase(document)
            self.results.pop(document.hash, None)
            self.move(document.hash, None)

    @rule(everything=st.booleans())
    def delete_flags_or_cache(self, everything):
        for flag in self.data.cache.glob("*/*.pending"):
            flag.unlink()
        if everything:
            shutil.rmtree(self.data.cache, ignore_errors=True)
            self.results.clear()
        for file_hash, status in self.expected.items():
            if status == "processing" or (status and everything):
                self.move(file_hash, "interrupted")

    @rule()
    def clean_orphans(self):
        orphans.clean(self.data, orphan_age=-1)

    @invariant()
    def the_listing_is_the_model(self):
        states = list_states(self.folder)
        listed = {
            state.document.hash: state.entry.error.code
            if isinstance(state.entry, Failure)
            else state.entry.status
            for state in states
        }
        assert len(listed) == len(states)
        assert listed == {
            file_hash: "done" if file_hash in self.results and status != "processing" else status
            for file_hash, status in self.expected.items()
            if status
        }

    @invariant()
    def a_result_stays_until_another_replaces_it(self):
        results = results_in(list_states(self.folder))
        assert {each.file_hash: each.options.model_dump() for each in results} == self.results

    @invariant()
    def flags_are_exactly_the_jobs_owed(self):
        owed = {file_hash for file_hash, status in self.expected.items() if status == "processing"}
        assert {flag.stem for flag in self.data.cache.glob("*/*.pending")} == owed


TestStore = Store.TestCase
TestStore.settings = settings(
    max_examples=60, stateful_step_count=30, deadline=None, derandomize=True, database=None
)
