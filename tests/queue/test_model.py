"""The store against a model of it, through any order of uploads, claims, deaths, moves and bins."""

import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from liasse.documents import binning, moving
from liasse.documents.listing import list_states, results_in
from liasse.documents.removal import cancel, erase
from liasse.documents.submit import ReadOptions, UploadedFile, retry, submit
from liasse.errors import LiasseError
from liasse.models.job import Failure, JobOptions
from liasse.models.result import Result
from liasse.queue import orphans
from liasse.queue.claims import Claim, JobWithdrawnError
from liasse.store import folders
from liasse.store.incoming import IncomingFile
from liasse.store.outcomes import heading_of
from liasse.store.paths import DataDir
from tests.support.extraction import extracted, heading
from tests.support.processes import sha256

CONTENTS = st.sampled_from([b"%PDF-one", b"%PDF-two"])
FOLDERS = ("demo", "other")
EXTRACTION = extracted("Bonjour")


@dataclass
class Expected:
    options: dict
    status: str = "processing"
    """Or "done", or an error's code."""
    name: str = "a.pdf"
    result: dict | None = None
    """The options of its latest result."""
    owner: Claim | None = None
    is_binned: bool = False

    def become(self, status):
        self.status, self.owner = status, None

    def come_back(self):
        if self.status == "interrupted" and self.result is None:
            self.become("processing")


class Store(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.data = DataDir(Path(tempfile.mkdtemp()))
        self.expected = {name: {} for name in FOLDERS}  # By hash, in the order of the listing.
        self.binned_folders = set()
        self.claims = []
        for name in FOLDERS:
            folders.create(self.data, name, name)

    def teardown(self):
        for claim in self.claims:
            claim.release()
        shutil.rmtree(self.data.root)

    def shown_in(self, name):
        kept = {} if name in self.binned_folders else self.expected[name]
        return {file_hash: each for file_hash, each in kept.items() if not each.is_binned}

    def pick(self, draw):
        """A document, in the bin or not, and what is expected of it if it is shown."""
        kept = [(name, each) for name in FOLDERS for each in self.expected[name]]
        name, file_hash = draw.draw(st.sampled_from(kept))
        return self.data.folder(name).document(file_hash), self.shown_in(name).get(file_hash)

    def has_documents(self):
        return any(self.expected.values())

    @initialize()
    def begin_with_one(self):
        self.upload("demo", b"%PDF-one", {})

    @rule(
        name=st.sampled_from(FOLDERS),
        content=CONTENTS,
        options=st.sampled_from([{}, {"lang": "fra"}]),
    )
    def upload(self, name, content, options):
        with IncomingFile(self.data, 100) as incoming:
            incoming.write(content)
            sent = UploadedFile.of(incoming, "a.pdf"), ReadOptions(JobOptions(**options))
            if name in self.binned_folders:
                with pytest.raises(LiasseError, match="in the bin"):
                    submit(self.data.folder(name), *sent)
                return
            _, verdict = submit(self.data.folder(name), *sent)
        known = self.expected[name].setdefault(sha256(content), Expected(options, status="new"))
        known.is_binned = False
        if known.status == "processing" and known.options == options:
            assert verdict == "already-pending"
        elif known.status in {"done", "cancelled"} and known.result == options:
            assert verdict == "already-read"
        else:
            assert verdict == "queued"
            known.options, known.name = options, "a.pdf"
            known.become("processing")

    @precondition(has_documents)
    @rule(draw=st.data())
    def claim(self, draw):
        document, known = self.pick(draw)
        claim = Claim.take(document.job)
        assert bool(claim) == bool(known and known.status == "processing" and not known.owner)
        if claim:
            self.claims.append(claim)
            known.owner = claim

    @precondition(lambda self: self.claims)
    @rule(draw=st.data(), ending=st.sampled_from(["done", "corrupt", "death"]))
    def end(self, draw, ending):
        claim = self.claims.pop(draw.draw(st.integers(0, len(self.claims) - 1)))
        file_hash, wrote = claim.files.name, False
        with suppress(JobWithdrawnError):
            claim.save_pages({1: b"page"})
            if ending == "done":
                own = heading_of(claim.files, claim.job).model_dump() | {
                    "options": claim.job.options
                }
                claim.save_result(Result.model_validate(heading(file_hash) | EXTRACTION | own))
            elif ending == "corrupt":
                claim.fail(LiasseError("corrupt.file"))
            wrote = True
        claim.release()
        known = self.expected[claim.files.folder.hash].get(file_hash)
        assert wrote == bool(known and known.owner is claim)
        if wrote:
            known.become("processing" if ending == "death" else ending)
            known.result = known.options if ending == "done" else known.result

    @precondition(has_documents)
    @rule(draw=st.data(), action=st.sampled_from(["retry", "cancel", "delete", "rename"]))
    def act(self, draw, action):
        document, known = self.pick(draw)
        if action == "delete":
            erase(document)
            del self.expected[document.folder.hash][document.hash]
        elif known is None:
            with pytest.raises(LiasseError, match="is in the bin"):
                cancel(document)
        elif action == "rename":
            moving.rename(document, "b.pdf")
            known.name = "b.pdf"
        elif action == "retry":
            retry(document, ReadOptions())
            if known.status != "processing":
                known.become("processing")
        else:
            cancel(document)
            if known.status == "processing":
                known.become("cancelled")

    @precondition(has_documents)
    @rule(draw=st.data())
    def move(self, draw):
        document, known = self.pick(draw)
        (target,) = set(FOLDERS) - {document.folder.hash}
        if not known or target in self.binned_folders or document.hash in self.expected[target]:
            with pytest.raises(LiasseError):
                moving.move(document, self.data.folder(target))
            return
        moving.move(document, self.data.folder(target))
        self.expected[target][document.hash] = self.expected[document.folder.hash].pop(
            document.hash
        )
        known.owner = None
        if known.result is not None and known.status != "processing":  # It is extracted again.
            known.options, known.status = known.result, "processing"

    @precondition(has_documents)
    @rule(draw=st.data())
    def trash_or_restore(self, draw):
        document, shown = self.pick(draw)
        known = self.expected[document.folder.hash][document.hash]
        if document.folder.hash in self.binned_folders:
            with pytest.raises(LiasseError, match="is in the bin"):
                binning.restore(document)
        elif shown:
            binning.trash(document)
            known.is_binned, known.owner = True, None
        else:
            binning.restore(document)
            known.is_binned = False
            known.come_back()

    @rule(name=st.sampled_from(FOLDERS))
    def trash_or_restore_folder(self, name):
        self.binned_folders ^= {name}
        if name in self.binned_folders:
            binning.trash_folder(self.data.folder(name))
        else:
            binning.restore_folder(self.data.folder(name))
        for known in self.expected[name].values():
            known.owner = None
        for known in self.shown_in(name).values():
            known.come_back()

    @rule(name=st.sampled_from(FOLDERS))
    def reverse_the_order(self, name):
        if len(shown := self.shown_in(name)) > 1:
            moving.reorder(self.data.folder(name), [*reversed(shown)])
            self.expected[name] = dict(reversed(shown.items()))

    @rule(everything=st.booleans())
    def delete_flags_or_cache(self, everything):
        for flag in self.data.cache.rglob("*.pending"):
            flag.unlink()
        for name in FOLDERS:
            for known in self.shown_in(name).values():
                if known.status == "processing":
                    known.become("interrupted")
        if everything:
            shutil.rmtree(self.data.cache, ignore_errors=True)
            for known in (each for name in FOLDERS for each in self.expected[name].values()):
                known.become("interrupted")
                known.result = None

    @rule()
    def clean_up(self):
        orphans.clean(self.data, orphan_age=-1)
        assert binning.erase_expired(self.data) == []

    @invariant()
    def the_listings_are_the_model(self):
        for name in FOLDERS:
            states, shown = list_states(self.data.folder(name)), self.shown_in(name)
            assert [
                (
                    state.document.hash,
                    state.file_name,
                    state.entry.folder_hash,
                    _status(state.entry),
                )
                for state in states
            ] == [(key, each.name, name, _expected_status(each)) for key, each in shown.items()]
            # A result stays until another replaces it.
            assert {each.file_hash: each.options.model_dump() for each in results_in(states)} == {
                key: each.result for key, each in shown.items() if each.result is not None
            }

    @invariant()
    def the_bins_are_the_model(self):
        assert {each.hash for each in self.data.binned_folders()} == self.binned_folders
        for name in set(FOLDERS) - self.binned_folders:
            binned = binning.documents_in_bin(self.data.folder(name))
            assert {each.file_hash for each in binned} == {
                key for key, each in self.expected[name].items() if each.is_binned
            }

    @invariant()
    def flags_are_exactly_the_jobs_owed(self):
        assert {(flag.parent.name, flag.stem) for flag in self.data.cache.rglob("*.pending")} == {
            (name, key)
            for name in FOLDERS
            for key, each in self.shown_in(name).items()
            if each.status == "processing"
        }


def _status(entry):
    return entry.error.code if isinstance(entry, Failure) else entry.status


def _expected_status(known):
    return "done" if known.result is not None and known.status != "processing" else known.status


TestStore = Store.TestCase
TestStore.settings = settings(
    max_examples=40, stateful_step_count=30, deadline=None, derandomize=True, database=None
)
