import resource

from tests.support.documents import letter, scan
from tests.support.processes import is_alive


def lost_pages(result):
    return [(warning["code"], warning["page"]) for warning in result["warnings"]]


def test_a_page_that_crashes_costs_only_that_page(serve, faulty_ocr):
    server = serve(**faulty_ocr.variables)
    server.upload(scan("Neighbour"), folder="other")
    result = server.read(scan("First", "Crash", "Third"))
    assert lost_pages(result) == [("crashed", 2)]
    assert {"First", "Third"} <= set(result["text"].split())
    assert server.settled("other")["results"][0]["warnings"] == []


def test_a_page_that_hangs_costs_only_that_page(serve, faulty_ocr):
    result = serve("--timeout", 10, **faulty_ocr.variables).read(scan("First", "Wait"))
    assert lost_pages(result) == [("timeout", 2)]
    assert "First" in result["text"]
    assert not is_alive(faulty_ocr.reached("Wait"))


def test_no_page_read_is_an_error(serve, faulty_ocr):
    reply = serve(**faulty_ocr.variables).upload(scan("Crash"), wait=100)
    assert (reply.status_code, reply.json()["error"]["code"]) == (422, "crashed")


def test_a_job_stays_owed_while_the_disk_is_full(serve):
    server = serve()
    server.read(letter())
    server.worker().rlimit(resource.RLIMIT_FSIZE, (20_000, -1))
    server.upload(letter("\n".join(["word " * 20] * 40)))
    server.logged("job cannot write")
    assert server.listing()["hasPending"]
    server.worker().rlimit(resource.RLIMIT_FSIZE, (-1, -1))
    assert server.settled()["count"] == 2
