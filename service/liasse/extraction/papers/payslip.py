"""A payslip. Its `total` is the net that is paid."""

from liasse.extraction.fields.currency import find_currency
from liasse.extraction.fields.dates import Dates
from liasse.extraction.fields.totals import find_amount
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.extraction.people.labelled import addressees, cast_as, label, people_under
from liasse.extraction.sale_values import with_people

_EMPLOYEE = label(r"salariee?\b|salarie\(e\)|employee?\b")


def _extract(paper: Paper, _: str) -> PageValues:
    fields = given(
        date=Dates(paper).issued(question="payDate"),
        total=find_amount(paper, "netPay", {"net-pay"}),
        currency=find_currency(paper, None),
    )
    employee = people_under(paper, _EMPLOYEE) or list(addressees(paper))
    return with_people(paper, PageValues(fields), cast_as("employee", employee[:1]))


PAYSLIP = PaperType(
    "payslip",
    position=9,
    fields=COMMON_FIELDS | {"total": "amount", "currency": "currency"},
    extract=_extract,
    may_be_untitled=lambda paper: paper.transcript.count_distinct("payslip-cue") > 1,
    main_fields=("total",),
    released_as="other",
)
