"""The manual's examples are run, in order, as a reader would run them."""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mlcheck.cli import _parser
from mlcheck.lessons import BUILT_IN
from mlcheck.marking.faults import MISTAKE, MUTANT, read_faults

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def add_or_find(source):
    """A block that names a file is added to it. Any other is a quotation from the project."""
    if named := re.match(r"# In (\S+)\n", source):
        Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
        with open(named[1], "a", encoding="utf-8") as file:
            file.write("\n\n" * bool(file.tell()) + source.removeprefix(named[0]))
    else:
        files = [*ROOT.glob("properties/*.py"), *ROOT.glob("mlcheck/**/*.py")]
        assert any(source in file.read_text(encoding="utf-8") for file in files), source


def type_in(session, run):
    for command, shown in re.findall(r"^\$ mlcheck (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        ran = run(*shlex.split(command))
        printed = ran.out.replace("\\", "/")
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert ran.status < 2, ran.err
        assert doctest.OutputChecker().check_output(shown, printed, flags), f"{command} printed:\n{printed}"


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(text_of(page))])
def test_the_examples_work(page, run):
    for language, body in BLOCK.findall(text_of(page)):
        if language == "python":
            add_or_find(body)
        elif language == "console":
            type_in(body, run)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(body, {}, page, None, 0)
            assert doctest.DocTestRunner().run(session).failed == 0
    if page == "lessons.md":  # the page builds the very lesson that is shipped beside it
        built, shipped = (
            {f.name: f.read_text() for f in top.glob("knn/*.*")} for top in (Path(), ROOT / "docs")
        )
        assert built == shipped


def test_ci_runs_the_readmes_set_up_commands():
    commands = re.findall(r"^(uv run .*?) +#", text_of("README.md"), re.MULTILINE)
    assert len(commands) == 2
    assert all(f"\n{command}" in (ROOT / ".ci" / "run").read_text() for command in commands)


@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux")
def test_the_gradescope_script_scores_a_submission(tmp_path):
    for folder in ("source", "submission", "results", "venv/bin"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copytree(ROOT / "docs" / "knn", tmp_path / "source" / "knn")
    (tmp_path / "submission" / "my_lab.py").write_text((ROOT / "docs" / "knn" / "knn.py").read_text())
    (script,) = [body for _, body in BLOCK.findall(text_of("teachers.md")) if "--gradescope" in body]
    script = script.replace("/autograder/venv/bin/mlcheck", f"{shlex.quote(sys.executable)} -m mlcheck")
    subprocess.run(["bash", "-c", script.replace("/autograder", shlex.quote(str(tmp_path)))], check=True)
    assert json.loads((tmp_path / "results" / "results.json").read_text())["score"] == 100


def test_the_reference_has_every_function_and_option():
    assert [name for name in BUILT_IN.functions if f"| `{name}(" not in text_of("functions.md")] == []
    commands = _parser()._subparsers._group_actions[0].choices.values()
    options = {option for command in commands for option in re.findall(r"--[\w-]+", command.format_usage())}
    assert options == set(re.findall(r"`(--[\w-]+)", text_of("commands.md") + text_of("compare.md")))


def test_the_counts_of_faults_are_current():
    page, faults = text_of("test-strength.md"), read_faults(BUILT_IN)
    for kind in (MISTAKE, MUTANT):
        counts = [
            sum(f.kind == kind and f.function in part for f in faults) for part in BUILT_IN.parts.values()
        ]
        assert "| {} | {} |".format(*counts) in page
    for reason, count in json.loads(BUILT_IN.fault_list.read_bytes())["left_out"].items():
        assert f"| {reason} | {count} |" in page


def test_the_readme_gives_the_size_of_the_core():
    lines = sum(len(file.read_text(encoding="utf-8").splitlines()) for file in BUILT_IN.sources)
    assert f"{round(lines, -1)} lines" in text_of("README.md")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []
