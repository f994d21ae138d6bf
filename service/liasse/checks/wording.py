"""Alarms put into words, as one folder sees them."""

from liasse.checks.rule import Finding
from liasse.filed_paper import FiledPaper
from liasse.locales import Language, label, translate
from liasse.locales.formatting import amount_text, value_text
from liasse.models.checks import Check, CheckedPaper, CheckList, DismissedCheck
from liasse.models.papers import Transaction

_MOST_NAMED = 5


def check_list(findings: list[Finding], folder_hash: str, lang: Language) -> CheckList:
    checks, dismissed = [], []
    for finding in findings:
        check = _described(finding, folder_hash, lang)
        if said := finding.dismissal:
            dismissed.append(
                DismissedCheck(
                    **dict(check), note=said.note, timestamp=said.timestamp, user=said.user
                )
            )
        else:
            checks.append(check)
    return CheckList(checks=checks, dismissed=dismissed)


def paper_name(filed: FiledPaper, folder_hash: str, lang: Language) -> str:
    """Its file's name, with its page and its folder where these are needed to find it."""
    places = []
    if len(filed.result.papers) > 1:
        places.append(translate("place.page", lang, page=filed.paper.first_page))
    if filed.folder_hash != folder_hash:
        places.append(translate("place.folder", lang, folder=filed.folder.name))
    return filed.result.file_name + (f" ({', '.join(places)})" if places else "")


def _described(finding: Finding, folder_hash: str, lang: Language) -> Check:
    papers, details, code = finding.alarm.papers, finding.alarm.details, finding.rule.code
    values = {name: _in_words(value, lang) for name, value in details}
    for name in values.keys() & {"type", "field"}:
        values[name] = label("noun", values[name], lang)
    names = {each: paper_name(each, folder_hash, lang) for each in papers}
    values["files"] = _in_words([*names.values()], lang)
    values["marked"] = _in_words([names[each] for each in papers if each in finding.marked], lang)
    own = (each.result.file_hash for each in papers if each.folder_hash == folder_hash)
    mentions = [
        CheckedPaper(
            folder_hash=each.folder_hash,
            file_hash=each.result.file_hash,
            paper=each.paper.id,
            file_name=each.result.file_name,
            marked=each in finding.marked,
        )
        for each in papers
    ]
    if finding.alarm.blanks:
        values |= finding.alarm.blanks(lang)
    sentences = [translate(f"check.{code}.{finding.alarm.message}", lang, **values)]
    sentences += [_pointing_at(each, lang) for _, each in details if isinstance(each, Transaction)]
    return Check(
        id=finding.id,
        code=code,
        message=" ".join(sentences),
        file_hashes=list(dict.fromkeys(own)),
        details=details.model_copy(update={"papers": mentions}),
    )


def _pointing_at(line: Transaction, lang: Language) -> str:
    amount = amount_text(line.amount, lang)
    return translate("place.line", lang, label=line.label, amount=amount, page=line.page)


def _in_words(value: object, lang: Language) -> str:
    if isinstance(value, list):
        named = ", ".join(_in_words(each, lang) for each in value[:_MOST_NAMED])
        return named + "…" if len(value) > _MOST_NAMED else named
    return value_text(str(value), lang)
