"""From a download to each pupil's files."""

import io
import json
import os
import zipfile
from pathlib import Path

import pytest

from mlcheck.lessons import BUILT_IN
from mlcheck.marking.handins import listing
from mlcheck.marking.handins.download import gather
from mlcheck.marking.handins.work import Wanted
from mlcheck.usage import UsageError
from tests.marking.pupils import MEAN, STUMP, by_pupil, states

TESTS = (
    "from my_lab import fit_mean\ndef test_mean():\n    assert fit_mean([(0, 1), (1, 2), (2, 6)])(0) == 3\n"
)


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Lab"}, *code]})


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield lambda *paths, tests=False: gather(paths, Wanted(BUILT_IN, tests), lambda entry: False)
    listing.close_zips()


def lay_out(files, folder="class"):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def summary(download):
    return [(work.pupil, list(work.files), bool(work.error)) for work in download.hand_ins]


PLATFORMS = {
    "Classroom": ["Ada Obi - my_lab (1).py", "Ben Li - lab.py.txt"],
    "Forms": ["my_lab - Ada Obi.py", "my_lab - Ben Li (1).py"],
    "a class prefix": ["10B - Ada Obi.py", "10B - Ben Li.py"],
    "Moodle": ["Ada Obi_17_assignsubmission_file/my_lab.py", "Ben Li_18_assignsubmission_file_lab.py"],
    "Canvas": ["Ada Obi_1001_7654321_my_lab-1.py", "Ben Li_LATE_1002_7654322_lab.py"],
    "Teams": [f"Student Work/Submitted files/{name}/Lab 1/Version 1/a.py" for name in ("Ada Obi", "Ben Li")],
    "a wrapper": ["Lab 1/Ada Obi/my_lab.py", "Lab 1/Ben Li/src/lab.py"],
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_platforms_names_are_read_from_a_folder_or_a_zip(found, platform):
    files = dict.fromkeys(PLATFORMS[platform], MEAN) | {"__MACOSX/._a.py": "x", ".hidden/a.py": MEAN}
    Path("class.zip").write_bytes(zipped(files))
    for path in (lay_out(files), "class.zip"):
        download = found(path)
        assert [(work.pupil, work.error) for work in download.hand_ins] == [
            ("Ada Obi", None),
            ("Ben Li", None),
        ]
        assert download.passed_over == []


def test_nobody_vanishes_and_what_a_file_defines_says_what_it_is(found):
    lay_out(
        {"Ada/test_a.py": MEAN, "Ada/checks.py": TESTS, "Ben/a.docx": "", "Cy.zip": b"junk", "list.txt": ""}
    )
    Path("class", "Di").mkdir()
    code, tests = found("class"), found("class", tests=True)
    assert (code.hand_ins[0].pupil, Path(code.hand_ins[0].file).name) == ("Ada", "test_a.py")
    assert Path(tests.hand_ins[0].file).name == "checks.py"
    errors = [work.error for work in code.hand_ins[1:]]
    assert ["a.docx" in errors[0], "damaged zip" in errors[1], "empty" in errors[2]] == [True] * 3
    assert sorted(Path(name).name for name in code.passed_over) == ["checks.py", "list.txt"]


def test_two_pupils_of_one_name_stay_apart(found):
    lay_out({f"Ada Obi_{n}_assignsubmission_file/my_lab.py": MEAN for n in (17, 18)})
    assert [work.pupil for work in found("class").hand_ins] == ["Ada Obi", "Ada Obi (18)"]


def test_a_file_gets_its_own_pupils_files_and_no_others(found):
    borrower = "from ben import *\nopen('scores.csv')\n" + STUMP
    lay_out({"ada.py": borrower, "ben.py": MEAN + STUMP, "scores.csv": "secret", "conftest.py": ""})
    lay_out(
        {"Cy/main.py": "from part import *\nopen('Data.csv')" + STUMP, "Cy/part.py": MEAN, "Cy/data.csv": ""}
    )
    lay_out({"Di - lab.py": "import sums" + MEAN, "Di - sums.py": ""})
    assert summary(found("class")) == [
        ("ada", ["ada.py"], False),
        ("ben", ["ben.py"], False),
        ("Cy", ["main.py", "part.py", "data.csv", "Data.csv"], False),
        ("Di", ["lab.py", "sums.py"], False),
    ]
    assert summary(found("class/ada.py")) == [("ada", ["ada.py"], False)]


def test_a_file_named_alone_gets_what_it_names_but_no_markbook(found):
    lay_out(
        {"a.py": "import sums\nopen('rows.csv'), open('marks.csv')" + MEAN, "sums.py": "", "other.py": ""}
    )
    lay_out({"rows.csv": "", "marks.csv": "", "unnamed.csv": ""})
    assert summary(found("class/a.py")) == [("a", ["a.py", "sums.py", "rows.csv"], False)]


def test_wildcards_name_pupils_by_their_folders(found):
    lay_out({"Ada/my_lab.py": MEAN, "Ben/my_lab.py": MEAN})
    for pattern in ("class/*", "class/*/my_lab.py"):
        assert [work.pupil for work in found(pattern).hand_ins] == ["Ada", "Ben"]


@pytest.mark.skipif(os.name == "nt", reason="making a link needs an administrator")
def test_no_link_is_followed(found):
    lay_out({"Ada/my_lab.py": MEAN, "Ben/lab.py": STUMP, "Cy/note.txt": ""})
    Path("class/Ben/copy.py").symlink_to("../Ada/my_lab.py")
    Path("class/Cy/my_lab.py").symlink_to("../Ada/my_lab.py")
    Path("class/Di").symlink_to("Ada")
    for path in ("class", "class/*"):
        _, ben, cy, di = found(path).hand_ins
        assert (list(ben.files), "link" in cy.error, "link" in di.error) == (["lab.py"], True, True)


def test_an_unreadable_folder_costs_only_its_pupil(found, monkeypatch):
    lay_out({"Ada/my_lab.py": MEAN, "Ben/my_lab.py": MEAN})
    listdir = os.listdir

    def refusing(path):
        if Path(path).name == "Ada":
            raise PermissionError(13, "Permission denied")
        return listdir(path)

    monkeypatch.setattr(os, "listdir", refusing)
    ada, ben = found("class").hand_ins
    assert ("Permission denied" in ada.error, ben.error) == (True, None)


def test_a_zip_has_limits_and_none_of_its_paths_leads_out(found, monkeypatch):
    monkeypatch.setattr(listing, "LARGEST_INNER_ZIP", 5000)
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"my_lab.py": MEAN})})})
    sly = zipped({"../../Ben/my_lab.py": MEAN, "Ben/C:evil.txt": "", "Ben\\..\\..\\x.txt": ""})
    big = zipped({"my_lab.py": "#" * 3_000_000})
    Path("class.zip").write_bytes(
        zipped({"Ada.zip": sly, "Cy.zip": deep, "Di.zip": big, "Eve.zip": os.urandom(6000)})
    )
    ada, cy, di, eve = found("class.zip").hand_ins
    assert (ada.pupil, list(ada.files)) == ("Ada", ["my_lab.py", "C_evil.txt", "x.txt"])
    assert ["inside 3" in cy.error, "larger than 2 MB" in di.error, "larger than" in eve.error] == [True] * 3
    Path("many.zip").write_bytes(zipped({f"{n}.txt": "" for n in range(listing.MOST_ENTRIES + 1)}))
    with pytest.raises(UsageError, match="more than 20,000 files"):
        found("many.zip")


def test_a_mixed_class_is_marked_the_same_as_a_folder_and_as_a_zip(run):
    files = {
        "Ada/my_lab.py": MEAN.replace("\n", "\r\n").encode("utf-16"),
        "Ada/my_tests.py": TESTS,
        "Ben_7_assignsubmission_file/my_lab.py.txt": ("# café" + MEAN).encode("cp1252"),
        "Cy/Lab.ipynb": notebook(
            "%matplotlib inline\n!pip install x", "%%bash\necho $((", MEAN, "display(1)"
        ),
        "Di/work.zip": zipped({"lab/my_lab.py": "from sums import *", "lab/sums.py": "input()" + MEAN}),
        "Eve - my_lab (1).py": MEAN + "print(fit_mean([]))\nexit()\nwhile True: pass",
        "Flo/Lab.ipynb": notebook(MEAN, "x = 1\ndef (:"),
    }
    Path("class.zip").write_bytes(zipped(files))
    options = ["--json", "--only", "fit_mean", "--timeout", 1]
    in_folder, in_zip = (by_pupil(run("check", path, *options)) for path in (lay_out(files), "class.zip"))
    assert [file["score"] for file in in_folder.values()] == [100] * 5 + [0]
    assert [file | {"file": ""} for file in in_folder.values()] == [
        file | {"file": ""} for file in in_zip.values()
    ]
    assert states(in_zip["Eve"]) == {"fit_mean": True}
    assert [len(in_zip[name]["notes"]) for name in ("Ada", "Cy", "Eve")] == [0, 4, 3]
    assert "cell 5, line 1: display(1)" in in_zip["Cy"]["notes"][-1]
    assert "Lab.ipynb, cell 3, line 2" in in_zip["Flo"]["error"]
    assert by_pupil(run("grade", "class.zip", *options))["Ada"]["mistakes"]["caught"] == 1


@pytest.mark.parametrize(
    ("files", "pupils"),
    [
        (
            ["Ada/a.py", "Ben/a.py", "Ben/pyvenv.cfg", "Ben/Lib/x.py", "ml/pyvenv.cfg", "ml/bin/x.py"],
            ["Ada", "Ben"],
        ),
        (["10B/Ada/a.py", "10B/Ben/a.py", "marks.csv", "readme.txt"], ["Ada", "Ben"]),
        (
            ["Work/Submitted files/Ada/a.py", "Work/Submitted files/Ben/a.py", "Work/Working files/Cy/a.py"],
            ["Ada", "Ben"],
        ),
        (["10B/Ada/a.py", "10B/Ben/essay.docx"], ["Ada", "Ben"]),
        (["Ada/src/a.py", "Ada/docs/essay.docx"], ["Ada"]),
        (["de Souza, Ana - Lab1.py", "fay jones - Lab1.py"], ["de Souza, Ana", "fay jones"]),
        ([f"{name} - Lab1.py" for name in "abcde"], list("abcde")),
    ],
)
def test_what_lies_around_a_class_changes_no_name(found, files, pupils):
    Path("class.zip").write_bytes(zipped(dict.fromkeys(files, MEAN)))
    for path in (lay_out(dict.fromkeys(files, MEAN)), "class.zip"):
        download = found(path)
        assert [work.pupil for work in download.hand_ins] == pupils
        assert not any("x.py" in work.files for work in download.hand_ins)


def test_a_started_folder_is_one_pupils_whatever_else_is_in_it(found):
    code = (
        "import helpers\nfrom utils.sums import add\nopen('supermarket.csv'), open('classmarks.csv')" + MEAN
    )
    others = ["helpers.py", "scratch.py", "utils/sums.py", "supermarket.csv", "classmarks.csv", "data/a.png"]
    (work,) = found(lay_out({"my_lab.py": code} | dict.fromkeys(others, ""))).hand_ins
    assert set(work.files) == {"my_lab.py", "helpers.py", "utils/sums.py", "supermarket.csv"}


def test_only_real_notebook_commands_are_left_out(found):
    cell = "!pip install a \\\n  b\nn = (7\n%len('ab'))\ntext = '''\n!hello\n'''"
    (work,) = found(lay_out({"a.ipynb": notebook(cell, MEAN)})).hand_ins
    exec(work.files["a.ipynb"](), names := {})
    assert (work.error, len(work.notes), names["n"], names["text"]) == (None, 1, 1, "\n!hello\n")


def test_tests_earn_the_same_in_any_usual_layout(run):
    fixture = "import pytest\n@pytest.fixture\ndef {}(): return 1"
    beside = "from pathlib import Path\n(Path(__file__).parent.parent / 'r.json').read_text()\n"
    layouts = {
        "Plain": {"test_a.py": TESTS},
        "Src": {
            "tests/test_a.py": TESTS.replace("my_lab", "src.my_lab"),
            "src/my_lab.py": "fit_mean = lambda t: 0",
        },
        "No src": {"test_a.py": TESTS.replace("my_lab", "src.my_lab")},
        "Relative": {"test_a.py": TESTS.replace("my_lab", ".my_lab"), "__init__.py": ""},
        "Fixtures": {
            "tests/test_a.py": TESTS.replace("test_mean()", "test_mean(a, b)"),
            "conftest.py": fixture.format("a"),
            "tests/conftest.py": fixture.format("b"),
        },
        "Data": {"tests/test_a.py": TESTS + "    open('data/r.json').close()", "data/r.json": ""},
        "Above": {"tests/test_a.py": beside + TESTS, "r.json": ""},
    }
    for pupil, files in layouts.items():
        lay_out(files, f"class/{pupil}")
    files = by_pupil(run("grade", "class", "--json", "--only", "fit_mean"))
    marks = {pupil: (file["mistakes"]["caught"], file["notes"]) for pupil, file in files.items()}
    assert marks == dict.fromkeys(layouts, (1, []))
