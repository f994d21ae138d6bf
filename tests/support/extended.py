"""A copy of the package, with modules and labels added as a developer would add them."""

import shutil
from pathlib import Path

import liasse

ROOT = Path(__file__).parents[2]


def extended(directory, files):
    """The variables that run the copy. Each text is added to the end of its file."""
    package = directory / "service" / "liasse"
    shutil.copytree(Path(liasse.__file__).parent, package)
    (directory / "frontend").symlink_to(ROOT / "frontend")
    for name, text in files.items():
        with (package / name).open("a") as file:
            file.write(text)
    return {"PYTHONPATH": package.parent}
