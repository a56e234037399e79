"""Each way of parting is brought about in a copy of the R side."""

import hashlib
import json
import os
import shutil
import subprocess
import sys

import pytest

from twinceptron import InputError, parity, train
from twinceptron.crosscheck import sides
from twinceptron.packaged import command_entry
from twins import FIXTURES, ROOT, command

IRIS = FIXTURES / "data/iris.csv"
LAST_BIT = "(1 + 2^-52)"


@pytest.fixture
def r_copy(tmp_path):
    folder = tmp_path / "r side"
    shutil.copytree(ROOT / "r", folder, ignore=shutil.ignore_patterns("man", "tests"))
    return folder


def alter(folder, function, change):
    """Have an R function's `result` changed, by code that runs after its own."""
    (folder / "R/zzz.R").write_text(
        f"unaltered <- {function}; calls <- 0\n"
        f"{function} <- function(...) {{\n"
        f"  result <- unaltered(...); calls <<- calls + 1; {change}; result\n"
        "}\n"
    )


def test_the_record_of_identical_runs():
    options = ["--target", "species", "--max-epochs", 7, "--no-shuffle", "--folds", 2]
    done = command("python", "parity", IRIS, *options, "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, record["identical"], record["parting"]) == (0, True, None)
    assert record["data"]["sha256"] == hashlib.sha256(IRIS.read_bytes()).hexdigest()
    assert record["options"]["shuffle"] is False
    fingerprint = train(IRIS, "species", max_epochs=7, shuffle=False).model.fingerprint()
    for language, name in (("python", "Python"), ("r", "R")):
        assert record[language]["fingerprint"] == fingerprint
        assert {name, "twinceptron"} <= set(record[language]["versions"])
        assert record[language]["blas"]


@pytest.mark.parametrize(
    ("function", "change", "stage", "epoch"),
    [
        ("open_table", f"result$columns[[1]] <- result$columns[[1]] * {LAST_BIT}", "reading", None),
        ("held_out", "result <- rev(result)", "preparation", None),
        ("center_and_scale", f"result$scale <- result$scale * {LAST_BIT}", "preparation", None),
        ("draw_permutation", "if (calls == 4) result <- rev(result)", "epoch", 3),
        ("make_schedule", "result$max_epochs <- 2", "epoch", 3),
        ("train_perceptron", "result$time <- result$time + 1", "model", None),
        ("confusion_matrix", "result <- result + 1", "report", None),
        ("held_out", "stop('broken on purpose')", "running", None),
    ],
)
def test_the_first_place_of_parting(r_copy, function, change, stage, epoch):
    alter(r_copy, function, change)
    result = parity(IRIS, "species", max_epochs=5, r_source=r_copy)
    assert not result.identical
    assert (result.parting.stage, result.parting.epoch) == (stage, epoch)
    assert result.parting.python != result.parting.r
    assert ("broken on purpose" in repr(result)) == (stage == "running")


def test_one_bit_in_one_epoch_gives_status_1(r_copy):
    # Iris has three units, so the fourth call is in the second epoch.
    alter(r_copy, "online_epoch", f"if (calls == 4) result$weights <- result$weights * {LAST_BIT}")
    done = command("python", "parity", IRIS, "--target", 5, "--max-epochs", 3, "--r-source", r_copy)
    assert done.returncode == 1
    assert done.stdout.startswith("Python and R part at epoch 2.\n")
    assert "of the weights" in done.stdout


def test_a_users_text_stays_text(tmp_path):
    path, target = tmp_path / "it's $HOME.csv", "$(echo y); `x`"
    path.write_text(f"-e,a=b c,{target}\n1,2,0\n2,5,1\n4,2,0\n7,7,1\n")
    assert parity(path, target, "knn", features=["-e", "a=b c"], k=1, test_size=0, header=True)


def test_input_that_both_refuse_is_the_users_mistake():
    with pytest.raises(InputError, match="no column 'colour'"):
        parity(IRIS, "colour")
    with pytest.raises(InputError, match="not a file"):
        parity("absent.csv", "species")
    with pytest.raises(InputError, match="no option 'save'"):
        parity(IRIS, "species", save="model.json")


def test_without_r(tmp_path):
    environment = os.environ | {"PATH": str(tmp_path)}
    done = command("python", "parity", IRIS, "--target", "species", env=environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "Install R" in done.stderr


def test_without_a_package_that_r_needs(r_copy):
    description = r_copy / "DESCRIPTION"
    description.write_text(description.read_text().replace("Imports:", "Imports: not.here (>= 1),"))
    alter(r_copy, "held_out", "not.here::anything()")
    with pytest.raises(InputError, match=r'install.packages\(c\("not.here"\)\)'):
        parity(IRIS, "species", max_epochs=1, r_source=r_copy)


def test_away_from_a_checkout_it_needs_the_installed_package(r_copy, tmp_path, monkeypatch):
    library = tmp_path / "library"
    library.mkdir()
    monkeypatch.setattr(sides, "CHECKOUT", tmp_path / "nowhere")
    monkeypatch.setenv("R_LIBS_SITE", str(library))  # in place of the toolchain's copy
    with pytest.raises(InputError, match="install_local"):
        parity(IRIS, "species")
    install = ["R", "CMD", "INSTALL", "--no-byte-compile", "--no-test-load", "-l", library, r_copy]
    subprocess.run(install, check=True, capture_output=True)
    assert parity(IRIS, "species", "logistic", features=[1, 2], encoding="cp1252").identical


def test_it_needs_no_rpy2():
    code = "import sys, twinceptron; twinceptron.parity; print('rpy2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_it_takes_every_option_of_train_that_writes_no_file():
    ours, theirs = command_entry("parity"), command_entry("train")
    assert ours["options"] == theirs["options"]
    assert set(theirs["flags"]) - set(ours["flags"]) <= {"save", "out"}
