"""What each process loads, and when."""

from tests.support.documents import letter
from tests.support.waiting import until


def has_ocr_engine(process):
    return any("openvino" in mapping.path for mapping in process.memory_maps())


def test_a_server_warms_up_unless_told_not_to(serve):
    worker = serve("--workers", 1, LIASSE_WARM_UP="").worker()  # Empty is as if not set.
    until(lambda: any(map(has_ocr_engine, worker.children())))


def test_with_no_warm_up_a_born_digital_page_takes_one_process_and_no_model(serve):
    server = serve("--warm-up", "false")
    server.read(letter())
    assert [has_ocr_engine(process) for process in server.worker().children()] == [False]
