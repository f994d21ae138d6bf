from tests.support.havoc import Havoc


def test_every_acknowledged_document_ends_right_or_is_cured_by_a_retry(tmp_path):
    havoc = Havoc(tmp_path, seed=7)
    try:
        havoc.run(documents=30, kills=3)
        havoc.verify()
    finally:
        havoc.server.kill()
    assert len(havoc.acknowledged) >= 30
    assert havoc.faults.total() >= 4
