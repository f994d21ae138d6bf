import subprocess
import sys
from pathlib import Path

from jsonschema_rs import validator_for

from liasse.api.examples import EXAMPLES
from liasse.api.openapi import openapi_document
from liasse.api.routes import ENDPOINTS
from tests.support.extraction import invoice
from tests.support.processes import sha256

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"


def test_each_example_fits_its_schema():
    components = openapi_document(ENDPOINTS)["components"]
    for name, example in EXAMPLES.items():
        schema = {"$ref": f"#/components/schemas/{name}", "components": components}
        validator_for(schema).validate(example)


def test_the_server_keeps_to_its_description(serve, site, tmp_path):
    first = serve()
    first.read(content := invoice(total="1 300,00").encode())
    first.upload(b"%PDF-1.4 broken", wait=60)
    first.kill()
    # With no worker, the addresses that are made up are never fetched.
    server = serve("--workers", 0, ANTHROPIC_API_KEY="dummy", ANTHROPIC_BASE_URL=site.url)
    server.upload(b"Still pending")
    # A made-up wait for a job that no worker takes would hold the reply for up to an hour.
    never_held = '[parameters]\n"query.wait" = 0\n'
    known = f'"path.folder" = "demo"\n"path.hash" = "{sha256(content)}"\n'
    for methods, settings in ((["GET"], known), (["POST", "PATCH", "DELETE"], "")):
        (tmp_path / "schemathesis.toml").write_text(never_held + settings)
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.json",
        ]
        command += [
            "--checks",
            CHECKS,
            "--seed",
            "1",
            "--max-examples",
            "12",
            # The first export starts a process, which is slow beside other tests.
            "--request-timeout",
            "120",
            "--phases",
            "fuzzing",
        ]
        command += [
            "--exclude-path-regex",
            "events$|sample$|users$",  # One account would close every other route.
            *(f"--include-method={each}" for each in methods),
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout
