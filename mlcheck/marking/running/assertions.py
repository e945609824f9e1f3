"""Rewrites a test file so that its assertions are counted, and a failed one keeps its two sides."""

import ast
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from inspect import isgenerator, isroutine
from typing import Any

from mlcheck.notation import Notation

NAME = "@ledger"  # no file can have a variable of this name
_OPERATORS: dict[type, tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Eq: ("==", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
    ast.Is: ("is", operator.is_),
    ast.IsNot: ("is not", operator.is_not),
    ast.In: ("in", lambda left, right: left in right),
    ast.NotIn: ("not in", lambda left, right: left not in right),
}
_APPLY = dict(_OPERATORS.values())
RETURNS = "it returns a value, which nothing looks at: use assert, not return"
BARE = "a comparison on a line of its own checks nothing: write assert before it"
ALWAYS_TRUE = "assert (claim, message) is always true, because of the brackets: take them away"
NOT_CALLED = "it asserts a function or a generator, which is always true: call it, or use all(...)"


def _float_advice(left: Any, right: Any) -> Iterator[str]:
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        yield from (advice for pair in zip(left, right) for advice in _float_advice(*pair))
    for exact, rounded in [(left, right), (right, left)]:
        if type(exact) is Fraction and type(rounded) is float and exact != rounded and abs(rounded) < 1e15:
            yield (
                f"{rounded} is a float, and most decimals have no exact float. Write Fraction('{rounded}') "
                f"for exactly that number, or pytest.approx({rounded}, abs=...) for one near it."
            )


class FailedAssertion(AssertionError):
    __module__, __qualname__ = (
        "builtins",
        "AssertionError",
    )  # for pytest's report

    def __init__(self, source: str, sides: tuple[Any, str, Any] | None, message: Any) -> None:
        super().__init__(source if message is None else message)
        self.source, self.sides, self.message = source, sides, message

    def worked_out(self, as_python: bool) -> str:
        if not self.sides:
            return self.source
        left, symbol, right = self.sides
        return f"{Notation(as_python).of(left)} {symbol} {Notation(as_python).of(right)}"

    def __str__(self) -> str:
        advice = (
            _float_advice(self.sides[0], self.sides[2]) if self.sides and self.sides[1] == "==" else iter(())
        )
        lines = [f"assert {self.worked_out(as_python=True)}", self.message, next(advice, None)]
        return "\n".join(str(line) for line in lines if line is not None)


@dataclass
class Ledger:
    """What the assertions of the current test have done."""

    checks: int = 0
    failed: FailedAssertion | None = None  # even if the test caught it
    empty_check: str | None = None  # something that looks like a check and is not
    _sides: tuple[Any, str, Any] | None = None

    def clear(self) -> None:
        self.checks, self.failed, self.empty_check = 0, None, None

    def compare(self, left: Any, symbol: str, right: Any) -> bool:
        self.checks += 1
        if _APPLY[symbol](left, right):
            return True
        self._sides = left, symbol, right
        return False

    def truth(self, value: Any) -> Any:
        self.checks, self._sides = self.checks + 1, None
        if type(value) is not bool and (isroutine(value) or isgenerator(value)):
            self.empty_check = NOT_CALLED
        return value

    def failure(self, source: str, message: Any = None) -> FailedAssertion:
        self.failed = FailedAssertion(source, self._sides, message)
        return self.failed

    def empty(self, why: str, value: Any) -> Any:
        if value is not None:
            self.empty_check = why
        return value

    @contextmanager
    def expecting(self) -> Iterator[None]:
        """Around `with raises(...)`, inside which a failure or a bare comparison may be the point."""
        before = self.failed, self.empty_check
        yield
        self.checks, (self.failed, self.empty_check) = self.checks + 1, before


LEDGER = Ledger()


def _ledger(method: str, *arguments: ast.expr | str) -> ast.Call:
    nodes = [ast.Constant(each) if isinstance(each, str) else each for each in arguments]
    return ast.Call(ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load()), nodes, [])


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def _is_check(node: ast.AST) -> bool:
    return _called(node) in ("raises", "warns", "deprecated_call") or _called(node).lstrip("_").startswith(
        "assert"
    )


def _fails(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Raise) or _called(getattr(statement, "value", statement)) == "fail"


def _watched(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        return ast.BoolOp(test.op, list(map(_watched, test.values)))
    if isinstance(test, ast.Compare) and len(test.ops) == 1:
        return _ledger("compare", test.left, _OPERATORS[type(test.ops[0])][0], test.comparators[0])
    return _ledger("empty", ALWAYS_TRUE, test) if isinstance(test, ast.Tuple) else _ledger("truth", test)


def _rewritten(statement: ast.stmt, in_test: bool) -> ast.stmt:
    match statement:
        case ast.Assert(test=test, msg=message):
            failure = _ledger("failure", ast.unparse(test), *filter(None, [message]))
            check = ast.If(ast.UnaryOp(ast.Not(), _watched(test)), [ast.Raise(failure)], [])
            statement = ast.copy_location(check, statement)
        case ast.Return(value=ast.expr() as value) if in_test:
            statement.value = _ledger("empty", RETURNS, value)
        case ast.Expr(value=ast.Compare() as value):
            statement.value = _ledger("empty", BARE, value)
        case ast.Expr(value=value) if _is_check(value):
            statement.value = _ledger("truth", value)
        case ast.If(test=test) if any(map(_fails, statement.body + statement.orelse)):
            statement.test = _ledger("truth", test)
        case ast.With(items=items) if any(_is_check(item.context_expr) for item in items):
            items.insert(0, ast.withitem(_ledger("expecting")))
        case ast.Try(body=body) if any(map(_fails, body + statement.orelse)):
            body.insert(0, ast.Expr(_ledger("truth", "")))
        case _:
            return statement
    return ast.fix_missing_locations(statement)


def rewrite(node: ast.AST, in_test: bool = False) -> None:
    """In place. It visits statements only, which is several times quicker than a NodeTransformer."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        is_fixture = any(ast.unparse(getattr(d, "func", d)).endswith("fixture") for d in node.decorator_list)
        in_test = node.name.startswith("test_") and not is_fixture
    for name in ("body", "orelse", "finalbody", "handlers", "cases"):
        for place, child in enumerate(children := getattr(node, name, [])):
            rewrite(child, in_test)
            children[place] = _rewritten(child, in_test) if isinstance(child, ast.stmt) else child
