"""Whether a sale needs an item, going by what its papers say of the property."""

from datetime import date

from liasse.models.checklist import Requirement
from liasse.sale.file import Sale


def is_needed(requirement: Requirement, sale: Sale) -> bool | None:
    """None if the papers do not say."""
    answers: list[bool | None] = []
    if requirement.of == "property" and not sale.is_of_property:
        answers.append(None)
    if requirement.unless:
        answers.append(not sale.has(requirement.unless))
    if requirement.when:
        answers.append(sale.has(requirement.when))
    if requirement.built_before:
        answers.append(_is_built_before(requirement.built_before, sale))
    if requirement.older_than:
        year = int(sale.judged_on[:4]) - requirement.older_than
        answers.append(_is_built_before(date(max(year, 1), 12, 31), sale))
    if False in answers:
        return False
    return None if None in answers else True


def _is_built_before(day: date, sale: Sale) -> bool | None:
    """None too if the papers disagree."""
    answers = set()
    for _, built in sale.built:
        if built.latest and (built.latest, 12, 31) < (day.year, day.month, day.day):
            answers.add(True)
        elif built.earliest and (built.earliest, 1, 1) >= (day.year, day.month, day.day):
            answers.add(False)
        elif built.latest == day.year and not built.earliest:
            answers.add(True)  # "Before July 1997", in the law's own words.
    return answers.pop() if len(answers) == 1 else None
