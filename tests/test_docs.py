"""Runs every example in the README and the docs, page by page, in a scratch folder.

Blocks fenced as python, r or sh are run. Those fenced as console install or build things, and
`make packages` and CI run their commands.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from twins import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"r": ["Rscript"], "python": [sys.executable], "sh": ["bash", "-e"]}


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def run_page(page, folder, r_library):
    """What each language's examples print. They share a folder, as a reader's would."""
    shutil.copytree(ROOT / "shared_fixtures", folder / "shared_fixtures")
    (folder / "r").symlink_to(ROOT / "r")
    printed = {}
    for language, program in RUNNERS.items():
        script = folder / f"example.{language}"
        script.write_text("\n".join(examples(page, language)), encoding="utf-8")
        environment = os.environ | {"R_LIBS": str(r_library)}
        result = subprocess.run(
            [*program, script],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, result.stderr
        printed[language] = result.stdout
    return printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, r_library):
    printed = run_page(page, tmp_path, r_library)
    for language in ("python", "r"):
        for promised in re.findall(r"# prints (\S+)", "".join(examples(page, language))):
            assert promised in printed[language]


def test_the_readme_shows_what_the_demo_prints(tmp_path):
    printed = subprocess.check_output(
        [sys.executable, ROOT / "scripts/demo.py", tmp_path], text=True
    )
    assert printed.startswith(examples(PAGES[0], "text")[0])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
