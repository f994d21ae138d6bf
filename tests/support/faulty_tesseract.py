"""The real Tesseract behind a wrapper that obeys the words that it has just read.

A page that says "Wait" is held until the gate is opened, and one that says "Crash" kills its
page process.
"""

import os
import shutil

from tests.support.waiting import until

_WRAPPER = """\
#!/bin/sh
'{real}' "$@" || exit
[ -f "$2.tsv" ] || exit 0
words=$(cut -f 12 "$2.tsv" | tail -n +2 | tr -s '\\n' ' ')
echo "$$ $words" >> '{directory}/journal'
case "$words" in
  *Crash*) kill -KILL $PPID ;;
  *Wait*) while [ ! -e '{directory}/gate' ]; do sleep 0.05; done ;;
esac
"""


class FaultyTesseract:
    def __init__(self, directory):
        directory.mkdir()
        self._directory = directory
        (directory / "journal").touch()
        program = directory / "tesseract"
        program.write_text(_WRAPPER.format(real=shutil.which("tesseract"), directory=directory))
        program.chmod(0o755)
        self.variables = {
            "PATH": f"{directory}{os.pathsep}{os.environ['PATH']}",
            "LIASSE_ENGINE": "tesseract",
            "LIASSE_TESSERACT": "program",
        }

    def runs(self, word):
        """The process id of each run that read this word."""
        lines = (self._directory / "journal").read_text().splitlines()
        return [int(line.split()[0]) for line in lines if word in line.split()]

    def reached(self, word, times=1):
        return until(lambda: self.runs(word)[times - 1 :])[0]

    def open_gate(self):
        (self._directory / "gate").touch()

    def close_gate(self):
        (self._directory / "gate").unlink()
