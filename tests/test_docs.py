import re
from pathlib import Path

import pytest

import liasse
from liasse.api.router import DOCUMENT, FOLDER
from liasse.api.routes import ENDPOINTS
from liasse.settings import Settings

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("name", Settings.model_fields)
def test_every_setting_is_documented(name):
    assert f"`--{name.replace('_', '-')}`" in (ROOT / "docs" / "settings.md").read_text()


def test_every_route_is_documented():
    manual = (ROOT / "docs" / "api.md").read_text()
    for route in ENDPOINTS:
        path = route.path.replace(DOCUMENT, "DOC").replace(FOLDER, "FOLDER")
        assert f"`{route.method} {path}`" in manual


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_package_exports_only_its_version():
    assert liasse.__all__ == ["__version__"]
