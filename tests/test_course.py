"""Runs the notebook in Jupyter's kernel and the vignette in knitr, and counts their pictures."""

import base64
import io
import re
import shutil
import subprocess
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

import twinceptron as tc
from twins import ROOT

PICTURES = [0, 0, 3, 1, 0, 2, 2, 1, 1, 1, 1, 2]  # that each cell's calls should leave


@pytest.fixture(scope="module")
def fingerprint():
    return tc.lesson("overfitting")["fingerprints"]["penalty = 0.3"]


def is_drawn(png):
    return Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB").getcolors(20) is None


def test_the_notebook(fingerprint, monkeypatch, tmp_path):
    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(ROOT / "docs/course.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    cells = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    shown = [[output.data for output in cell if "data" in output] for cell in cells]
    pictures = [[data["image/png"] for data in cell if "image/png" in data] for cell in shown]
    assert list(map(len, pictures)) == PICTURES
    assert all(is_drawn(png) for cell in pictures for png in cell)
    assert [at for at, c in enumerate(shown) if c and "<table" in c[0].get("text/html", "")] == [
        1,
        4,
        7,
    ]
    assert 'type="range"' in shown[9][0]["text/html"]
    assert fingerprint in "".join(output.get("text", "") for output in cells[-1])
    assert not [output for cell in cells for output in cell if output.get("name") == "stderr"]


def render(folder, form):
    shutil.copy(ROOT / "r/vignettes/course.Rmd", folder)
    code = f"pkgload::load_all({str(ROOT / 'r')!r}); rmarkdown::render('course.Rmd', {form})"
    subprocess.run(["Rscript", "-e", code], cwd=folder, check=True, capture_output=True)


def test_the_vignette(fingerprint, tmp_path):
    render(tmp_path, "NULL")
    page = (tmp_path / "course.html").read_text(encoding="utf-8")
    pictures = re.findall(r'<img(?![^>]*display: )[^>]*src="data:image/png;base64,([^"]*)', page)
    assert len(pictures) == sum(PICTURES) - 1  # the animation is a player
    assert all(map(is_drawn, pictures))
    assert page.count("<table") == 4 and page.count('type="range"') == 1
    assert fingerprint in page


def test_in_word_the_animation_is_four_stills(tmp_path):
    render(tmp_path, "'word_document'")
    with zipfile.ZipFile(tmp_path / "course.docx") as document:
        assert sum(name.endswith(".png") for name in document.namelist()) == sum(PICTURES) + 3
