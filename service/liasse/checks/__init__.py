"""What is off in a folder. Each module is one check, and says nothing unless it is sure."""

from datetime import date

from liasse.checks.rule import CheckRule
from liasse.discovery import declared_in
from liasse.locales import Language
from liasse.models.folder import Check
from liasse.models.result import ResultSummary

CHECKS = sorted(declared_in(__name__, CheckRule), key=lambda rule: rule.position)


def folder_checks(results: list[ResultSummary], today: date, lang: Language = "en") -> list[Check]:
    return [rule.describe(alarm, lang) for rule in CHECKS for alarm in rule.find(results, today)]
