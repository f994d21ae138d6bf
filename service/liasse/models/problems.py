"""Errors and warnings as they are stored and shown."""

from typing import Self

from liasse.locales import Language, catalogue, translate
from liasse.models.base import Model, Omittable


class Problem(Model):
    code: str
    message: str

    def explanation(self, lang: Language) -> str:
        """The stored message is in English. Another language has one for each code."""
        return self.message if lang == "en" else _error_summary(self.code, lang) or self.message


class DocumentWarning(Problem):
    """Something that is wrong with a result. `cause` is the code of the error behind it."""

    page: int | None = None
    cause: Omittable[str] = None
    file_name: Omittable[str] = None
    """Of the attachment that it is about."""

    @classmethod
    def of(cls, code: str, page: int | None = None, **values: object) -> Self:
        return cls(code=code, message=translate(f"warning.{code}.detail", **values), page=page)

    @classmethod
    def caused_by(cls, code: str, cause: Problem) -> Self:
        message = translate(f"warning.{code}.summary", cause=cause.message)
        return cls(code=code, message=message, cause=cause.code)

    def explanation(self, lang: Language) -> str:
        key = f"warning.{self.code}.summary"
        if lang == "en" or key not in catalogue(lang):
            return self.message
        cause = _error_summary(self.cause, lang) if self.cause else ""
        return translate(key, lang, page=self.page or 1, cause=cause).strip()


def _error_summary(code: str, lang: Language) -> str:
    return catalogue(lang).get(f"error.{code}.summary", "")
