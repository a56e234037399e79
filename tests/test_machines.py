"""Full disks, broken caches, threads, forks, and what Windows and macOS would do, by imitation."""

import os
import shutil
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import twinceptron as tc
from modes import running_in
from twins import COMMAND_LINES, FIXTURES, ROOT, both, command, r

IRIS, SAVED = FIXTURES / "data/iris.csv", FIXTURES / "cases/saved_models"
each_language = pytest.mark.parametrize("language", COMMAND_LINES)
COMPILE = """
import numpy as np
from twinceptron.numerics import compiler, sizes
{}
print(compiler.compile_kernel(sizes.largest_size)(np.array([1.0, -3.0])))
"""


def python(code, folder=None, **environment):
    line, environment = [sys.executable, "-c", code], os.environ | environment
    return subprocess.check_output(
        line, cwd=folder, env=environment, text=True, timeout=120
    ).strip()


def test_an_emptied_cache_is_mended(tmp_path):
    assert python(COMPILE.format(""), NUMBA_CACHE_DIR=str(tmp_path)) == "3.0"
    for pattern in ("*.nbc", "*.nbi"):
        (file,) = tmp_path.rglob(pattern)
        file.write_bytes(b"")
        assert python(COMPILE.format(""), NUMBA_CACHE_DIR=str(tmp_path)) == "3.0"
        assert file.stat().st_size > 0


@pytest.mark.parametrize(
    "fault",
    [
        "import resource as r, signal as s; s.signal(s.SIGXFSZ, s.SIG_IGN); "
        "r.setrlimit(r.RLIMIT_FSIZE, (0, 0))",
        "import numba, tempfile; tempfile.TemporaryFile = lambda **_: open('/absent/file', 'w')",
    ],
    ids=["a full disk", "no folder is writable"],
)
def test_a_cache_that_cannot_be_written_stops_nothing(fault, tmp_path):
    assert python(COMPILE.format(fault), NUMBA_CACHE_DIR=str(tmp_path)) == "3.0"
    assert not list(tmp_path.rglob("*.nbc"))


def test_code_that_was_imported_before_an_edit_is_not_cached_for_after_it(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "python/twinceptron", tmp_path / "twinceptron", ignore=ignore)
    edit = "import pathlib; p = pathlib.Path(sizes.__file__); "
    edit += "p.write_text(p.read_text().replace('return from_bits(peak)', 'return 7.0'))"
    assert python(COMPILE.format(edit), tmp_path) == "3.0"
    assert python(COMPILE.format(""), tmp_path) == "7.0"


def test_fits_in_threads_leave_the_blas_as_it_was(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    x = np.random.default_rng(0).normal(size=(12_000, 5))

    def fit(_):
        return tc.LogisticRegression().fit(x[:, 1:], x[:, 0] > 0).fingerprint()

    expected = fit(None)
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(8) as pool:
        assert set(pool.map(fit, range(32))) == {expected}
        assert {
            each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"
        } == {2}


def test_a_forked_process_works_or_says_how_to_start_one():
    code = f"""if True:
        import multiprocessing, twinceptron as tc
        def accuracy(data):
            try:
                return tc.train(data, 5).scores["train_accuracy"] > 0.8
            except tc.InputError as error:
                return "spawn" in str(error) and "advice"
        def in_a_fork(data):
            with multiprocessing.get_context("fork").Pool(1) as pool:
                return pool.apply(accuracy, [data])
        path = {str(IRIS)!r}
        print(in_a_fork(path), accuracy(path), in_a_fork(path))
        table = tc.read_table(path)
        numbers = table | {{"species": (table["species"] == "setosa") * 1}}
        print(in_a_fork(table), in_a_fork(numbers))
    """
    assert python(code).split() == ["True", "True", "advice", "advice", "True"]


@each_language
def test_output_to_a_full_disk_is_an_error(language):
    with open("/dev/full", "w") as full:
        line = [*COMMAND_LINES[language], "gates"]
        done = subprocess.run(line, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr


@each_language
@pytest.mark.parametrize("file", ["boundaries.png", "training.gif", "training.html"])
def test_a_figure_on_a_full_disk_is_an_error(language, file, tmp_path):
    (tmp_path / file).symlink_to("/dev/full")
    done = command(language, "lesson", "gates", "--out", tmp_path)
    assert done.returncode == 2 and "Wrote" not in done.stdout
    assert "No space left" in done.stderr


@each_language
def test_a_reader_that_has_had_enough_gets_no_complaint(language, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("weight\n" + "100\n" * 20_000)
    line = [*COMMAND_LINES[language], "predict", SAVED / "logistic_regression.json", path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*line, "--probabilities"], **pipes) as process:
        assert process.stdout.readline().startswith(b"prediction")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@each_language
def test_a_model_may_go_into_the_new_folder_of_figures_and_keeps_its_mode(language, tmp_path):
    path = tmp_path / "My Course/model.json"
    words = ["train", IRIS, "--target", 5, "--model", "knn", "--save", path]
    assert command(language, *words, "--out", path.parent).returncode == 0
    for mode in (0o600, 0o664):
        path.chmod(mode)
        assert command(language, *words).returncode == 0
        assert path.stat().st_mode & 0o777 == mode


def test_control_characters_never_reach_the_terminal(tmp_path):
    x = {"a\x1b[2J": [1.0, 2, 3, 4], "b\x07": [2.0, 4, 6, 8], "c": ["\x9b", "d", "d", "\x9b"]}
    y = ["\x1b[31m", "b", "\x1b[31m", "b"]
    for model in (tc.Perceptron(max_epochs=2), tc.LogisticRegression()):
        with warnings.catch_warnings(record=True, action="always") as notes:
            summary = model.fit(x, y).summary()
        with pytest.raises(tc.InputError) as error:
            model.predict({"c": ["d"]})
        said = [*summary.split("\n"), str(error.value), *(str(note.message) for note in notes)]
        assert "\\x1b[31m" in summary and all(line.isprintable() for line in said)
        code = f"capture.output(print(summary(do.call({model.kind}, c(list(x, y), options)))))"
        assert "\n".join(r(code, x=x, y=y, options=model.get_params())) == summary
    assert "\x1b" not in both("gates", "\x1b[2J").stderr


def test_no_file_is_read_or_written_in_the_locales_encoding(tmp_path):
    line = [sys.executable, "-X", "warn_default_encoding", "-W", "always", "-m", "twinceptron"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for words in (
        ["lesson", "letters", "--out", "."],
        ["train", IRIS, "--target", "5", "--save", "m"],
    ):
        done = subprocess.run([*line, *words], cwd=tmp_path, env=environment, capture_output=True)
        blamed = [row for row in done.stderr.split(b"\n") if b"python/twinceptron/" in row]
        assert (done.returncode, blamed) == (0, [])


def test_saving_over_a_file_that_is_open_elsewhere_loses_nothing(tmp_path, monkeypatch):
    path, model = tmp_path / "model.json", tc.train_gate("OR")
    tc.train_gate("AND").save(path)
    before = path.read_bytes()

    def as_on_windows(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(OSError, match=r"model\.json.*open in another program"):
        model.save(path)
    code = """
        saving <- write_whole
        environment(saving) <- list2env(list(file.rename = function(...) FALSE),
                                        parent = environment())
        tryCatch(saving("new", path), twinceptron_input_error = conditionMessage)
    """
    assert "open in another program" in r(code, path=str(path)).item()
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_accelerates_false_warnings_stay_unheard(monkeypatch):
    def dot_that_raises_flags(*operands, dot=np.dot):
        np.divide(1.0, np.zeros(1))
        return dot(*operands)

    x = np.random.default_rng(0).normal(size=(9000, 4))
    monkeypatch.setattr(np, "dot", dot_that_raises_flags)
    with running_in("numpy"):
        for model in (tc.LogisticRegression(), tc.MLPClassifier(hidden=3, max_epochs=1)):
            assert np.isfinite(model.fit(x[:, 1:], x[:, 0] > 0).predict_proba(x[:, 1:])).all()


def test_every_file_name_suits_windows_and_macos():
    folders = ("python", "r", "shared_fixtures", "docs")
    names = [str(path.relative_to(ROOT)) for each in folders for path in (ROOT / each).rglob("*")]
    names = [name for name in names if "__pycache__" not in name]
    assert len({name.lower() for name in names}) == len(names)
    assert [name for name in names if set(name) & set('<>:"|?*\\') or len(name) > 100] == []
