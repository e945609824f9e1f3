"""claims, laws and start."""

import runpy
from pathlib import Path

from mlcheck.specification import folder, law_file

from mlcheck.usage import PARTS


def test_claims_lists_laws_myths_and_worked_numbers(run):
    chosen = [law_file("fit_stump"), folder("properties") / "test_myths_of_the_lab.py"]
    ran = run("claims", *chosen, folder("worked_examples") / "test_1_lab_lesson.py")
    assert ran.status == 0
    assert "held     Ties choose the smallest cut. (L22, 101 examples)" in ran.out
    assert (
        "refuted  Myth: The validation winner also wins the test. (L37)\n             On the lesson"
        in ran.out
    )
    assert "held     The stump cuts at 2. (L3, 1 example)" in ran.out
    assert list(Path().iterdir()) == []


def test_claims_finds_the_slip_in_a_worksheet(run, write):
    lesson = (folder("worked_examples") / "test_1_lab_lesson.py").read_text()
    ran = run(
        "claims", write("my sheet.py", lesson.replace(".cut == 2", ".cut == 4")), write("broken.py", "def (")
    )
    assert ran.status == 1
    assert "FAILED   The stump cuts at 2. (L3, 1 example)\n             assert 2 == 4" in ran.out
    assert "SyntaxError" in ran.out
    assert ran.out.endswith("19 claims held, 0 myths refuted, 2 failed.\n")


def test_laws_lists_and_shows_the_specification(run):
    assert "tie rule     Ties choose the smallest cut." in run("laws").out
    assert run("laws", "fit_line").out == law_file("fit_line").read_text()
    ran = run("laws", "stump")
    assert (ran.status, "Did you mean 'fit_stump'?" in ran.err) == (2, True)


def test_start_writes_every_part_1_function_and_overwrites_nothing(run):
    assert "mlcheck check " in run("start", "my class").out
    mine = Path("my class", "my_lab.py")
    assert all(runpy.run_path(str(mine))[name].__doc__ for name in PARTS["part1"])
    mine.write_text("mine")
    assert run("start", "my class").status == 2
    Path("my class", "deliveries.csv").unlink()
    assert run("start", "my class").status == 0
    assert mine.read_text() == "mine"
    assert sorted(path.name for path in mine.parent.iterdir()) == [
        "deliveries.csv",
        "my_lab.py",
        "test_my_lab.py",
    ]
