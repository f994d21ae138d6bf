"""The formats of export, and the language and number style of one export."""

from dataclasses import dataclass
from typing import Literal, Self

from liasse.locales import Language, catalogue, label, translate

ExportFormat = Literal["csv", "xlsx", "pdf", "zip", "fec"]

MEDIA_TYPES: dict[ExportFormat, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
    "zip": "application/zip",
    "fec": "text/plain",
}


@dataclass(frozen=True)
class Report:
    """What whoever asks for the entries must be told: the papers by standing, and which to see."""

    counts: dict[str, int]
    notices: list[str]

    @property
    def summary(self) -> str:
        return ", ".join(f"{standing}={count}" for standing, count in self.counts.items())


@dataclass(frozen=True)
class Style:
    lang: Language = "fr"
    international: bool = False

    @classmethod
    def chosen(cls, lang: Language | None, style: str) -> Self:
        international = style == "international"
        return cls(lang or ("en" if international else "fr"), international)

    def text(self, key: str, **values: object) -> str:
        return translate(f"export.{key}", self.lang, **values)

    def field_label(self, name: str) -> str:
        return label("field", name, self.lang)

    def word_for(self, code: str, key: str) -> str:
        """Programs that read the English export count on the API's codes."""
        return code if self.lang == "en" else translate(key, self.lang)

    def type_title(self, name: str) -> str:
        return catalogue(self.lang).get(f"type.{name}.title", name)

    def type_name(self, name: str) -> str:
        return catalogue(self.lang).get(f"type.{name}.name", name)
