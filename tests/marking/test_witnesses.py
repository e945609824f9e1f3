"""Each fault's own test passes on mlcheck and catches it, and calling without asserting catches little."""

import ast

import pytest
from mlcheck.faults import MISTAKE, MUTANT, faults_in, planted

from mlcheck.usage import FUNCTIONS, PARTS


def run_test(fault, source):
    names = {}
    exec(source, names)
    names[f"test_{fault.name}"]()


def test_every_witness_passes_on_mlcheck_and_catches_its_fault():
    for fault in faults_in(FUNCTIONS):
        run_test(fault, fault.test)
        with planted(fault), pytest.raises((Exception, pytest.fail.Exception)):
            run_test(fault, fault.test)
            print("not caught:", fault.name)


class WithoutAssertions(ast.NodeTransformer):
    def visit_Assert(self, node):
        return ast.copy_location(ast.Expr(node.test), node)

    def visit_With(self, node):
        return ast.copy_location(ast.Pass(), node)


@pytest.mark.parametrize("part", ["part1", "part2"])
def test_a_file_with_no_assertions_earns_at_most_a_tenth(run, write, part):
    tests = "\n".join(fault.test for fault in faults_in(PARTS[part]) if fault.kind == MISTAKE)
    write("test_calls.py", ast.unparse(WithoutAssertions().visit(ast.parse(tests))))
    (file,) = run("grade", "test_calls.py", "--json", "--only", part).json["files"]
    assert file["invalid_tests"] == []
    for score in (f"{MISTAKE}s", f"{MUTANT}s"):
        assert 10 * file[score]["caught"] <= file[score]["total"]
