"""After `mutmut run`: fail on a survivor that is not listed as equivalent, or on a stale entry."""

import subprocess
import sys
import tomllib
from pathlib import Path

MOST_EQUIVALENT = 0.03


def mutmut(*arguments: str) -> list[str]:
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def change(name: str) -> tuple[str, str]:
    """A mutant's number shifts whenever its function is edited, so it is known by what it says."""
    added = [line[1:].strip() for line in mutmut("show", name) if line.startswith("+") and line[:3] != "+++"]
    return name.removeprefix("mlcheck.core.").rpartition("__mutmut_")[0], " ".join(added)


def main() -> int:
    results = dict(line.strip().rsplit(": ", 1) for line in mutmut("results", "--all", "true"))
    if unfinished := [name for name, status in results.items() if status == "not checked"]:
        print(f"{len(unfinished)} mutants were not checked")
        return 1
    survivors = {change(name) for name, status in results.items() if status not in ("killed", "timeout")}
    entries = tomllib.loads(Path("tests/equivalent_mutants.toml").read_text(encoding="utf-8"))["mutant"]
    listed = {(entry["function"], entry["line"]) for entry in entries if entry["reason"]}
    for label, mutants in [("new survivor", survivors - listed), ("stale entry", listed - survivors)]:
        for function, line in sorted(mutants):
            print(f"{label}: {function}: {line}")
    print(f"{len(results)} mutants, {len(survivors)} survived, {len(listed)} listed as equivalent")
    return int(survivors != listed or not results or len(listed) > MOST_EQUIVALENT * len(results))


if __name__ == "__main__":
    sys.exit(main())
