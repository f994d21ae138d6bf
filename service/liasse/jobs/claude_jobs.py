"""The jobs that wait on Claude: the critique of a text, and the analysis of a document."""

import asyncio
import hashlib
from collections import Counter

from liasse import clock
from liasse.claude import questions
from liasse.jobs.workshop import Workshop
from liasse.store import answers, derived
from liasse.store.claims import Claim
from liasse.store.paths import Document
from liasse.store.records import Json
from liasse.store.states import current_state


async def critique(claim: Claim, shop: Workshop) -> None:
    source = claim.request.source
    material = questions.material(title=source["title"], content=source["content"])
    reply = await (await shop.claude()).ask(questions.CRITIQUE, material, questions.Critique)
    findings = reply.answer.model_dump() | {"model": reply.model, "usage": reply.usage}
    await asyncio.to_thread(claim.succeed, findings)


async def analysis(claim: Claim, shop: Workshop) -> None:
    document = claim.document.subject
    state = await asyncio.to_thread(current_state, document, whole=True)
    if state is None or state.status == "error":  # There is nothing to ask about.
        return await asyncio.to_thread(claim.conclude)
    if state.status == "processing":
        return await asyncio.to_thread(claim.postpone, 0)
    paid, parts = await asyncio.to_thread(answers.paid_for, document), {}
    texts = list(questions.split_text(state.entry["text"]))
    for number, text in enumerate(texts, 1):
        key = hashlib.sha256(text.encode()).hexdigest()
        if key not in paid:
            if shop.stop.is_set():
                return None
            material = questions.material(part=number, of=len(texts), text=text)
            reply = await (await shop.claude()).ask(
                questions.ANALYSIS, material, questions.Analysis
            )
            paid[key] = {
                "answer": reply.answer.model_dump(),
                "model": reply.model,
                "usage": reply.usage,
            }
            await asyncio.to_thread(_keep, claim, key, paid[key])
        parts[key] = paid[key]
    found = await asyncio.to_thread(_analysis_of, document, state.entry["pageCount"], parts)
    return await asyncio.to_thread(_conclude, claim, answers.Answers(parts=parts, analysis=found))


def _keep(claim: Claim, key: str, part: Json) -> None:
    document = claim.document.subject
    with claim.writing():
        answers.Answers(parts=answers.load(document).parts | {key: part}).save(document.answers)


def _conclude(claim: Claim, record: answers.Answers) -> None:
    with claim.concluding():
        record.save(claim.document.subject.answers)


def _analysis_of(document: Document, page_count: int, parts: dict[str, Json]) -> Json:
    from liasse.claude.grounding import grounded

    pages = [page for number in range(page_count) if (page := derived.page(document, number + 1))]
    given = [questions.Analysis.model_validate(part["answer"]) for part in parts.values()]
    usage = sum((Counter(part["usage"]) for part in parts.values()), Counter[str]())
    model = next((part["model"] for part in parts.values()), None)
    return grounded(given, pages) | {
        "model": model,
        "usage": dict(usage),
        "timestamp": clock.timestamp(),
    }
