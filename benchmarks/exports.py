"""Peak memory of each export, for 1,000 scanned invoices against 100."""

from benchmarks.harness import family_megabytes, scratch, serving
from benchmarks.seed_data import seed_data
from liasse.exports.style import MEDIA_TYPES
from tests.support.documents import encoded, picture
from tests.support.extraction import invoice


def _measure(count: int) -> dict[str, tuple[float, float]]:
    figures: dict[str, tuple[float, float]] = {}
    with scratch() as data:
        scan = encoded(picture(invoice().replace("\t", "    "), (1654, 2339)), "JPEG")
        seed_data(data, scan, count, 1, with_originals=True)
        for kind in MEDIA_TYPES:
            with serving("--workers", 0, data=data) as server:
                reply = server.http.get(f"/api/folders/f0/export.{kind}").raise_for_status()
                figures[kind] = sum(family_megabytes(server)), reply.elapsed.total_seconds()
    return figures


if __name__ == "__main__":
    few, many = _measure(100), _measure(1000)
    for name, (megabytes, time) in many.items():
        print(f"{name}: {megabytes:.0f} MB, {megabytes / few[name][0]:.2f} x 100; {time:.1f} s")
