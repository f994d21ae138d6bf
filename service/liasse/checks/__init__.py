"""What is off in a folder. Each module with a `CheckRule` is one check."""

from datetime import date

from liasse.checks.rule import CheckRule, Finding
from liasse.discovery import declared_in
from liasse.filed_paper import FiledPaper

CHECKS = sorted(declared_in(__name__, CheckRule), key=lambda rule: rule.position)


def find_alarms(papers: list[FiledPaper], folder_hash: str, today: date) -> list[Finding]:
    """Those that concern one folder, given the papers of all its client's folders."""
    papers = sorted(papers, key=lambda each: each.arrived)
    own = [each for each in papers if each.folder_hash == folder_hash]
    return [
        Finding(rule, alarm)
        for rule in CHECKS
        for alarm in rule.find(papers if rule.spans_folders else own, today)
        if any(each.folder_hash == folder_hash for each in alarm.papers)
    ]
