import re
from pathlib import Path

import pytest

import liasse
from liasse.api.router import DOCUMENT, FOLDER
from liasse.api.routes import ENDPOINTS
from liasse.cli.arguments import build_parser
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


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    for page in ROOT.glob("docs/*.md"):
        assert f"](docs/{page.name})" in readme


def test_every_command_is_documented():
    manual = (ROOT / "docs" / "settings.md").read_text()
    commands = re.findall(r"^    (\w+)  ", build_parser().format_help(), re.MULTILINE)
    assert commands
    assert [each for each in commands if f"`liasse {each}" not in manual] == []


def test_the_package_exports_only_its_version():
    assert liasse.__all__ == ["__version__"]
