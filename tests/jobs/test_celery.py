import base64
import json
import socket
import subprocess

import pytest
import redis
from kombu.exceptions import OperationalError
from reportlab.lib.pdfencrypt import StandardEncryption

from liasse.jobs.pool.celery import celery_app
from tests.support.documents import FRENCH, pdf, scan
from tests.support.processes import Process, is_alive
from tests.support.waiting import until


@pytest.fixture
def start_redis(tmp_path, started):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def start():
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
        started.append(Process(command, tmp_path / f"redis-{len(started)}.log", {}))
        started[-1].logged("Ready to accept")
        return started[-1], f"redis://127.0.0.1:{port}/0"

    return start


def lose_machine(worker):
    for process in worker.family()[:1]:
        process.kill()
    worker.kill()


def test_losing_a_celery_worker_and_then_redis_loses_no_page(serve, start, start_redis, faulty_ocr):
    broker, url = start_redis()
    machines = [
        start("celery", "--broker", url, "--workers", 1, **faulty_ocr.variables) for _ in range(2)
    ]
    server = serve("--broker", url, **faulty_ocr.variables)
    server.upload(scan("First", "Wait", "Third"))
    program = faulty_ocr.reached("Wait")
    until(lambda: server.listing()["pending"][0]["pagesDone"] == 2)

    lose_machine(next(each for each in machines if program in [p.pid for p in each.family()]))
    program = faulty_ocr.reached("Wait", times=2)
    broker.kill()
    until(lambda: not is_alive(program))
    start_redis()
    faulty_ocr.open_gate()
    (result,) = server.settled()["results"]
    assert [word for word in result["text"].split() if word in {"First", "Wait", "Third"}] == [
        "First",
        "Wait",
        "Third",
    ]
    assert (result["warnings"], len(faulty_ocr.runs("First"))) == ([], 1)


def test_a_page_delivered_twice_is_read_once_and_no_password_travels(serve, start, start_redis):
    _, url = start_redis()
    server = serve("--broker", url)
    server.upload(pdf(FRENCH, encrypt=StandardEncryption("sesame")), password="sesame")
    with redis.Redis.from_url(url) as client:
        message = until(lambda: client.lindex("liasse", 0))
        client.lpush("liasse", message)
        machine = start("celery", "--broker", url, "--workers", 1)
        assert "notaire" in server.settled()["results"][0]["text"]
        until(lambda: not client.llen("liasse"))
    assert b"sesame" not in message + base64.b64decode(json.loads(message)["body"])
    assert machine.log.count("pages read") == 1


def test_a_brokers_certificate_is_verified(tmp_path, started):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Invented"]
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request, *names, "-keyout", key, "-out", certificate], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", 0, "--tls-port", port, "--save", ""]
    tls = ["--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    started.append(Process([*command, *tls], tmp_path / "redis.log", {}))
    started[-1].logged("Ready to accept")

    def connect(url):
        with celery_app(url) as app, app.connection() as connection:
            return connection.default_channel.client.ping()

    url = f"rediss://127.0.0.1:{port}/0"
    assert connect(f"{url}?ssl_ca_certs={certificate}")
    with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
        connect(url)
