"""Making each witness's calls, without its assertions, catches little."""

import ast

import pytest

from mlcheck.lessons import BUILT_IN
from mlcheck.marking.faults import MISTAKE, MUTANT, read_faults


class WithoutAssertions(ast.NodeTransformer):
    def visit_Assert(self, node):
        return ast.copy_location(ast.Expr(node.test), node)

    def visit_With(self, node):
        return ast.copy_location(ast.Pass(), node)


@pytest.mark.parametrize("part", ["part1", "part2"])
def test_a_file_with_no_assertions_earns_at_most_a_tenth(run, write, part):
    tests = "\n".join(
        fault.test
        for fault in read_faults(BUILT_IN)
        if fault.kind == MISTAKE and fault.function in BUILT_IN.parts[part]
    )
    write("test_calls.py", ast.unparse(WithoutAssertions().visit(ast.parse(tests))))
    (file,) = run("grade", "test_calls.py", "--json", "--only", part).json["files"]
    assert file["invalid_tests"] == []
    for score in (f"{MISTAKE}s", f"{MUTANT}s"):
        assert 10 * file[score]["caught"] <= file[score]["total"]
