"""The sale that a folder is about: its deed, the title that came before, and its parties."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from liasse.filed_paper import FiledPaper
from liasse.models.sale import Built, Role, Trait
from liasse.sale.people import Individual, gather, likeness, namings_in
from liasse.sale.places import facts_of


@dataclass(frozen=True)
class Sale:
    papers: Sequence[FiledPaper]
    deed: FiledPaper
    """The compromis or the promesse."""
    today: date

    def of_type(self, paper_type: str) -> list[FiledPaper]:
        return [each for each in self.papers if each.paper.type == paper_type]

    @cached_property
    def people(self) -> list[Individual]:
        return gather(self.papers, self.deed)

    @cached_property
    def parties(self) -> list[Individual]:
        return [each for each in self.people if each.first.filed is self.deed]

    @cached_property
    def title_deeds(self) -> list[FiledPaper]:
        """Those by which the sellers, or those before them, came to own it. The latest is first."""
        titles = [each for each in self.of_type("deed") if self.is_title(each)]
        return sorted(titles, key=lambda each: each.value("date"), reverse=True)

    @cached_property
    def titled_parcels(self) -> set[str]:
        return {parcel for each in self.title_deeds for parcel in each.paper.parcels}

    @cached_property
    def other_deeds(self) -> list[FiledPaper]:
        """Of this same sale: the draft of the final deed, or an amendment."""
        others = (each for each in self.of_type("deed") if each is not self.deed)
        return [each for each in others if _share(self.deed, "buyer", each, "buyer")]

    @cached_property
    def signing_deed(self) -> FiledPaper | None:
        """The one that sets the day of signing, which an amendment may have put off."""
        setting = [each for each in (self.deed, *self.other_deeds) if _sets_signing(each)]
        return max(setting, key=lambda each: each.value("dueDate"), default=None)

    @property
    def signing_date(self) -> str | None:
        return self.signing_deed.value("dueDate") if self.signing_deed else None

    @property
    def judged_on(self) -> str:
        return self.signing_date or self.today.isoformat()

    @cached_property
    def built(self) -> list[tuple[FiledPaper, Built]]:
        return [(each, built) for each in self._descriptions if (built := facts_of(each).built)]

    @cached_property
    def is_of_property(self) -> bool:
        """A business or shares are sold by a compromis too."""
        return bool(self.built) or any(
            each.paper.parcels or each.paper.type == "diagnostic" for each in self.papers
        )

    def has(self, trait: Trait) -> bool | None:
        """None if no paper says."""
        said = (facts_of(each).traits.get(trait) for each in self._descriptions)
        return next((each for each in said if each is not None), None)

    @cached_property
    def _descriptions(self) -> list[FiledPaper]:
        """A title deed is none: the house may have been built or changed since."""
        return [self.deed, *self.other_deeds, *self.of_type("diagnostic")]

    def is_title(self, deed: FiledPaper) -> bool:
        is_another_deed = deed.paper.type == "deed" and deed is not self.deed
        if not is_another_deed or _share(self.deed, "buyer", deed, "buyer"):
            return False
        is_older = "" < deed.value("date") < self.deed.value("date")
        is_final = facts_of(deed).stage != "preliminary"
        return _share(self.deed, "seller", deed, "buyer") or (is_older and is_final)


def sale_in(papers: Sequence[FiledPaper], today: date) -> Sale | None:
    """None unless they hold a preliminary deed."""
    deeds = [each for each in papers if each.paper.type == "deed"]
    deed = max(filter(_is_preliminary, deeds), key=_precedence, default=None)
    return Sale(papers, deed, today) if deed else None


def _is_preliminary(deed: FiledPaper) -> bool:
    stage, is_of_land = facts_of(deed).stage, bool(deed.paper.parcels)
    return stage == "preliminary" or (stage is None and _sets_signing(deed) and is_of_land)


def _sets_signing(deed: FiledPaper) -> bool:
    return deed.value("dueDate") > deed.value("date")


def _precedence(deed: FiledPaper) -> tuple[bool, bool, str]:
    """The latest that is whole, which an amendment seldom is. A draft has no date yet."""
    is_whole = bool(deed.value("price") and deed.paper.parcels)
    return bool(deed.paper.parties), is_whole, deed.value("date") or deed.value("dueDate")


def _share(one: FiledPaper, role: Role, other: FiledPaper, other_role: Role) -> bool:
    """Whether someone has that role in the one deed, and that other role in the other."""
    theirs = [each for each in namings_in(other) if each.party.role == other_role]
    ours = (each for each in namings_in(one) if each.party.role == role)
    return any(likeness(known, each) for known in ours for each in theirs)
