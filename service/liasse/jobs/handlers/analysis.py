"""Claude's analysis of a document, one part of its text at a time."""

import asyncio
import hashlib

from liasse.claude import prompts
from liasse.claude.grounding import analysis_of
from liasse.documents.states import document_state
from liasse.jobs.context import Context
from liasse.jobs.kinds import JobKind, RunningJob
from liasse.jobs.limits import claude_limits
from liasse.models.analysis import AnalysedPart, AnalysisRecord, Answer
from liasse.models.job import ANALYSIS, NoArguments
from liasse.models.result import Pending, Result
from liasse.queue.claims import Claim
from liasse.store.analyses import parts_paid_for, read_analysis, save_analysis
from liasse.store.pages import read_page


async def _analyse(job: RunningJob[NoArguments], context: Context) -> None:
    claim, document = job.claim, job.claim.files.document
    state = await asyncio.to_thread(document_state, document, whole=True)
    result = state.entry if state else None
    if isinstance(result, Pending):
        return await asyncio.to_thread(claim.postpone, 0)
    if not isinstance(result, Result):  # There is nothing to ask about.
        return await asyncio.to_thread(claim.finish)
    paid, parts = await asyncio.to_thread(parts_paid_for, document), {}
    texts = list(prompts.split_text(result.text))
    for number, text in enumerate(texts, 1):
        key = hashlib.sha256(text.encode()).hexdigest()
        if key not in paid:
            if context.stop.is_set():
                return None
            paid[key] = await _ask(context, prompts.material(part=number, of=len(texts), text=text))
            await asyncio.to_thread(_save_part, claim, key, paid[key])
        parts[key] = paid[key]
    return await asyncio.to_thread(_save_whole, claim, parts, result.page_count)


async def _ask(context: Context, material: str) -> AnalysedPart:
    reply = await (await context.claude()).ask(prompts.ANALYSIS, material, prompts.AnalysisAnswer)
    answer = Answer.model_validate(reply.answer.model_dump())
    return AnalysedPart(answer=answer, model=reply.model, usage=reply.usage)


def _save_part(claim: Claim, key: str, part: AnalysedPart) -> None:
    document = claim.files.document
    with claim.writing():
        save_analysis(document, AnalysisRecord(parts=read_analysis(document).parts | {key: part}))


def _save_whole(claim: Claim, parts: dict[str, AnalysedPart], page_count: int) -> None:
    document = claim.files.document
    pages = [page for index in range(page_count) if (page := read_page(document, index + 1))]
    record = AnalysisRecord(parts=parts, analysis=analysis_of(list(parts.values()), pages))
    with claim.finishing():
        save_analysis(document, record)


KIND = JobKind(ANALYSIS, NoArguments, _analyse, claude_limits)
