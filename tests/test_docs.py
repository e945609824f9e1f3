"""The manual's examples are run, in order, as a reader would run them."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest
from mlcheck.faults import LIST, MISTAKE, MUTANT, faults_in

from mlcheck.cli import _parser
from mlcheck.usage import FUNCTIONS, PARTS

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def add_or_find(source):
    """A block that names a file is added to it. Any other is a quotation from the project."""
    if named := re.match(r"# In (\S+)\n", source):
        with open(named[1], "a", encoding="utf-8") as file:
            file.write(f"\n{source}")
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


def test_ci_runs_the_readmes_set_up_commands():
    commands = re.findall(r"^(uv run .*?) +#", text_of("README.md"), re.MULTILINE)
    assert len(commands) == 2
    assert all(f"\n{command}" in (ROOT / ".ci" / "run").read_text() for command in commands)


def test_the_gradescope_script_scores_a_submission(run):
    arguments = re.search(r"bin/mlcheck (.*) \|\|", text_of("teachers.md"))[1].replace("../results/", "")
    run("start", ".")
    run(*shlex.split(arguments))
    assert '"score": 1,' in Path("results.json").read_text().splitlines()[1]


def test_the_reference_has_every_function_and_option():
    assert [name for name in FUNCTIONS if f"| `{name}(" not in text_of("functions.md")] == []
    commands = _parser()._subparsers._group_actions[0].choices.values()
    options = {option for command in commands for option in re.findall(r"--[\w-]+", command.format_usage())}
    assert options == set(re.findall(r"`(--[\w-]+)", text_of("commands.md")))


def test_the_counts_of_faults_are_current():
    page = text_of("test-strength.md")
    for kind in (MISTAKE, MUTANT):
        counts = [sum(fault.kind == kind for fault in faults_in(PARTS[part])) for part in ("part1", "part2")]
        assert "| {} | {} |".format(*counts) in page
    for reason, count in json.loads(LIST.read_bytes())["left_out"].items():
        assert f"| {reason} | {count} |" in page


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []
