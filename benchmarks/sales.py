"""How well whole sales are read and checked: `python -m benchmarks.sales FOLDER…`.

Each FOLDER is one sale. NAME.json has a document's truth, and `folder.json` the alarms due.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.fitting.samples import pages_of
from benchmarks.fitting.truth import agrees
from liasse import clock
from liasse.extraction.papers import FIELDS
from liasse.extraction.pipeline import extract
from tests.support.extraction import checks

_Row = dict[str, Any]


class Score:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add_paper(self, found: _Row, truth: _Row) -> Iterator[str]:
        """With what was missed."""
        values = found["fields"] | {"type": {"value": found["type"], "sure": False}}
        for name in (each for each in truth if each in FIELDS or each == "type"):
            field = values.get(name, {})
            is_right, is_sure = agrees(name, field.get("value"), truth[name]), field.get("sure")
            self._counts.update(
                fields=1, right=is_right, wrong_and_sure=bool(is_sure and not is_right)
            )
            if not is_right:
                yield f"{name} is {field.get('value')}, not {truth[name]}; sure: {is_sure}"
        if "parties" in truth:
            yield from self.add_rows("parties", found["parties"], truth["parties"], _same_party)
        if "parcels" in truth:
            yield from self.add_rows("parcels", found["parcels"], truth["parcels"], str.__eq__)

    def add_rows(
        self, name: str, found: list[Any], truth: list[Any], same: Callable[[Any, Any], bool]
    ) -> Iterator[str]:
        extra = list(found)
        for wanted in truth:
            if (row := next((each for each in extra if same(each, wanted)), None)) is None:
                yield f"{name} lack {wanted}"
            else:
                extra.remove(row)
        yield from (f"{name} have {each}" for each in extra)
        self._counts[f"{name} paired"] += 2 * (len(found) - len(extra))
        self._counts[name] += len(found) + len(truth)

    def add_sale(self, folder: Path) -> Iterator[str]:
        paths = [each for each in sorted(folder.iterdir()) if each.suffix not in {".json", ".md"}]
        results = [
            extract(pages_of(each.read_bytes())[0]).model_dump(mode="json") for each in paths
        ]
        for path, result in zip(paths, results, strict=True):
            truths = json.loads(path.with_suffix(".json").read_text("utf-8"))["papers"]
            for found, truth in zip(result["papers"], truths, strict=False):
                yield from (f"{path.name}: {miss}" for miss in self.add_paper(found, truth))
        due = json.loads((folder / "folder.json").read_text("utf-8"))["checks"]
        raised = [
            {
                "code": each["code"],
                "files": [paths[int(n)].name for n in each["fileHashes"]],
                "why": each["message"],
            }
            for each in checks(*results, today=clock.today())
        ]
        self._counts["alarms on clean sales"] += 0 if due else len(raised)
        yield from self.add_rows("checks", raised, due, _same_alarm)

    def __str__(self) -> str:
        counts = self._counts
        rows = (
            f"{name} {counts[f'{name} paired'] / counts[name]:.3f}"
            for name in ("parties", "parcels", "checks")
            if counts[name]
        )
        return (
            f"fields {counts['right'] / counts['fields']:.3f}, {', '.join(rows)}; "
            f"{counts['wrong_and_sure']} of {counts['fields']} values wrong and sure, "
            f"{counts['alarms on clean sales']} alarms on clean sales"
        )


def _same_party(found: _Row, truth: _Row) -> bool:
    return all(agrees(key, found.get(key), value) for key, value in truth.items())


def _same_alarm(found: _Row, truth: _Row) -> bool:
    is_about_them = not truth["files"] or not set(found["files"]).isdisjoint(truth["files"])
    return bool(found["code"] == truth["code"] and is_about_them)


def main() -> None:
    score = Score()
    for folder in map(Path, sys.argv[1:]):
        for miss in score.add_sale(folder):
            print(f"{folder.name}: {miss}", file=sys.stderr)
    print(score)


if __name__ == "__main__":
    main()
