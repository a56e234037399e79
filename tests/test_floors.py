"""Each floor uses only those below it, in both languages, and only the models know their kinds."""

import ast
import graphlib
import re

import pytest

from twinceptron.packaged import read_json
from twins import ROOT, r

PACKAGE = ROOT / "python/twinceptron"
# A file is named here as "models/base" in both languages, and one outside any floor as "/text".
FLOORS = [
    ["", "numerics"],
    ["learners"],
    ["plan"],
    ["models"],
    ["plots", "files", "tables"],
    ["workflow"],
    ["lessons", "diagnosis", "crosscheck", "selfcheck"],
    ["exercises", "playground"],
    ["cli"],
]
HEIGHT = {floor: height for height, floors in enumerate(FLOORS) for floor in floors}
UPWARDS = {("models/base", "plots/suited"), ("models/base", "files/saving")}
KINDS = read_json("models.json")
OWN_FILES = {"models/" + entry["python"].split(".")[0] for entry in KINDS.values()}
OWN_FILES = {*OWN_FILES, *(file.replace("_", "-") for file in OWN_FILES)}  # as R spells them


def floor_of(file):
    return file.split("/")[0]


def python_files():
    paths = [path for path in PACKAGE.rglob("*.py") if not path.stem.startswith("__")]
    return {python_name(path): path for path in paths}


def python_name(path):
    return f"{'' if path.parent == PACKAGE else path.parent.name}/{path.stem}"


def python_uses(path):
    """The package's modules that a module imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            target = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            inside = [target / name.name for name in node.names] if target.is_dir() else [target]
            yield from (python_name(each) for each in inside if each.with_suffix(".py").exists())
        elif isinstance(node, ast.Import | ast.ImportFrom):
            assert "twinceptron" not in ast.unparse(node), path


def r_files():
    paths = (ROOT / "r/R").glob("*.R")
    return {p.stem.replace("-", "/", 1) if "-" in p.stem else f"/{p.stem}": p for p in paths}


def r_definitions():
    """Each name that the R package defines, and its file."""
    texts = {file: path.read_text(encoding="utf-8") for file, path in r_files().items()}
    return [(n, file) for file in texts for n in re.findall(r"^([\w.]+) <-", texts[file], re.M)]


def r_uses(path, homes):
    code = """
        whole <- as.call(c(quote(`{`), as.list(parse(path, keep.source = FALSE))))
        codetools::findGlobals(as.function(list(whole)))
    """
    return {homes[name] for name in r(code, path=str(path)).tolist() if name in homes}


@pytest.fixture(scope="module", params=["python", "r"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def uses(language):
    if language == "python":
        return {file: set(python_uses(path)) for file, path in python_files().items()}
    homes = dict(r_definitions())
    return {file: r_uses(path, homes) - {file} for file, path in r_files().items()}


def test_no_floor_uses_one_above(uses):
    assert "plan/making" in uses["models/base"]  # so the uses were really found
    pairs = {(file, used) for file in uses for used in uses[file]}
    upwards = {pair for pair in pairs if HEIGHT[floor_of(pair[1])] > HEIGHT[floor_of(pair[0])]}
    assert upwards <= UPWARDS


def test_there_is_no_circle(uses):
    assert len(list(graphlib.TopologicalSorter(uses).static_order())) == len(uses)


def test_the_middle_floors_use_no_model_by_name(language, uses):
    for file, used in uses.items():
        if floor_of(file) in ("plots", "files", "tables", "workflow"):
            assert not used & OWN_FILES, file
        if language == "python" and floor_of(file) in ("plots", "files", "tables"):
            assert "models" not in map(floor_of, used), file


def test_only_the_models_and_the_lessons_spell_a_kind(language):
    for file, path in (python_files() if language == "python" else r_files()).items():
        if floor_of(file) not in ("models", "lessons", "exercises", "playground"):
            text = re.sub(r'(?s:""".*?""")|#.*', "", path.read_text(encoding="utf-8"))
            text = re.sub(r'model(: str)? = "\w+"', "", text)  # the default of `train`
            assert [kind for kind in KINDS if f'"{kind}"' in text] == [], file


def test_no_r_name_is_defined_twice():
    names = [name for name, _ in r_definitions()]
    assert {name for name in names if names.count(name) > 1} == set()
