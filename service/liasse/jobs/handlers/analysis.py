"""Claude's analysis of a document, one paper and one part of its text at a time.

What needs the rules of extraction is imported on first use, so that a worker starts without them.
"""

import asyncio
import hashlib

from liasse.claude import prompts
from liasse.documents.analysis import suspend_analysis
from liasse.documents.states import document_state
from liasse.jobs.context import Context
from liasse.jobs.kinds import JobKind, RunningJob
from liasse.jobs.limits import claude_limits
from liasse.models.analysis import AnalysedPart, AnalysisRecord, Answer
from liasse.models.job import ANALYSIS, Failure, NoArguments
from liasse.models.papers import main_paper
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
    if isinstance(result, Failure) and result.error.code != "cancelled":
        return await asyncio.to_thread(_suspend, claim)
    if not isinstance(result, Result):  # There is nothing to ask about.
        return await asyncio.to_thread(claim.finish)
    paid = await asyncio.to_thread(parts_paid_for, document)
    papers: list[dict[str, AnalysedPart]] = []
    for whole in _texts_of_papers(result, paid):
        papers.append({})
        texts = list(prompts.split_text(whole))
        for number, text in enumerate(texts, 1):
            if (key := _key(text)) not in paid:
                if context.stop.is_set():
                    return None
                material = prompts.material(part=number, of=len(texts), text=text)
                paid[key] = await _ask(context, material)
                await asyncio.to_thread(_save_part, claim, key, paid[key])
            papers[-1][key] = paid[key]
    return await asyncio.to_thread(_save_whole, claim, papers, result)


def _suspend(claim: Claim) -> None:
    with claim.writing():
        suspend_analysis(claim.files.document)


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _texts_of_papers(result: Result, paid: dict[str, AnalysedPart]) -> list[str]:
    """As one, where the whole has been paid for already."""
    if all(_key(text) in paid for text in prompts.split_text(result.text)):
        return [result.text]
    spans = (
        (result.pages[each.pages[0] - 1], result.pages[each.pages[-1] - 1])
        for each in result.papers
    )
    return [result.text[first.start : last.end] for first, last in spans]


async def _ask(context: Context, material: str) -> AnalysedPart:
    from liasse.claude.analysis_prompt import ANALYSIS_PROMPT, AnalysisAnswer

    reply = await (await context.claude()).ask(ANALYSIS_PROMPT, material, AnalysisAnswer)
    answer = Answer.model_validate(reply.answer.model_dump())
    return AnalysedPart(answer=answer, model=reply.model, usage=reply.usage)


def _save_part(claim: Claim, key: str, part: AnalysedPart) -> None:
    document = claim.files.document
    with claim.writing():
        save_analysis(document, AnalysisRecord(parts=read_analysis(document).parts | {key: part}))


def _save_whole(claim: Claim, papers: list[dict[str, AnalysedPart]], result: Result) -> None:
    from liasse.claude.grounding import AnalysedPaper, analysis_of

    document, is_one = claim.files.document, len(papers) == 1
    pages = [page for each in result.pages if (page := read_page(document, each.number))]
    analysed = [
        AnalysedPaper(
            [page for page in pages if is_one or page.number in paper.pages], [*parts.values()]
        )
        for paper, parts in zip(result.papers, papers, strict=False)
    ]
    record = AnalysisRecord(
        parts={key: part for parts in papers for key, part in parts.items()},
        analysis=analysis_of(analysed, 0 if is_one else main_paper(result.papers).id - 1),
    )
    with claim.finishing():
        save_analysis(document, record)


KIND = JobKind(ANALYSIS, NoArguments, _analyse, claude_limits)
