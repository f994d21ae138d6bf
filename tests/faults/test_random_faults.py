from tests.support.fault_injector import FaultInjector


def test_every_acknowledged_document_ends_right_or_is_cured_by_a_retry(tmp_path):
    injector = FaultInjector(tmp_path, seed=7)
    try:
        injector.run(documents=30, kills=3)
        injector.verify()
    finally:
        injector.server.kill()
    assert len(injector.acknowledged) >= 30
    assert injector.faults.total() >= 4
    assert injector.changes
