"""Writes mlcheck/faults/faults.json. Run `python -m tests.make_faults` after editing the core or a mistake.

It needs SIGALRM to stop mutants that hang, so it runs on Linux and macOS.
"""

import ast
import hashlib
import json
import signal
import sys
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path
from textwrap import indent

import mlcheck
from mlcheck.faults import LIST, MISTAKE, MUTANT, Fault, planted, swapped
from mlcheck.faults.mistakes import MEMORY, MISTAKES
from mlcheck.marking import examples
from mlcheck.marking.blame import SHORT_INPUT
from mlcheck.marking.explanation import explain
from mlcheck.marking.law_runner import LawRunner
from mlcheck.marking.spy import A_REFUSAL, Opaque, copied, plain
from mlcheck.specification import laws_of, sentence
from mlcheck.stand_ins import Lookup
from mlcheck.usage import FUNCTIONS

PACKAGE = Path(mlcheck.__file__).parent
PROBE_SEEDS = (101, 102)  # not the seed of the laws that must then catch each mutant
ROW_CHECKING, MESSAGE, CRASH, NO_WITNESS = (
    "row checking",
    "rewords a message",
    "crashes or hangs",
    "no witness",
)


def sources_digest():
    files = sorted([*PACKAGE.glob("core/*.py"), *PACKAGE.glob("faults/mistakes/*.py")], key=Path.as_posix)
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()


def bare(definition):
    """Its source, without the docstring and the annotations, which the planted code has no use for."""
    definition.name, definition.returns = "mutant", None
    for argument in definition.args.args:
        argument.annotation = None
    if ast.get_docstring(definition):
        del definition.body[0]
    return ast.unparse(definition)


def without_messages(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Raise):
            node.exc = None
    return ast.dump(tree)


def all_mutants():
    """(fault, whether it differs from the original only inside a `raise`)."""
    from mutmut.mutation.file_mutation import mutate_file_contents

    for file in sorted(PACKAGE.glob("core/*.py")):
        mutated = mutate_file_contents(file.name, file.read_text(encoding="utf-8"))
        nodes = [node for node in ast.walk(ast.parse(mutated.code)) if isinstance(node, ast.FunctionDef)]
        sources = {node.name: node for node in nodes if "__mutmut_" in node.name}
        sources = {name: bare(node) for name, node in sources.items()}
        for name in mutated.mutant_names:
            stem, number = name.rsplit("__mutmut_", 1)
            path = stem[2:].replace("ǁ", ".")
            label = path.lower().replace(".__call__", "_model").replace(".", "_").strip("_")
            module = f"mlcheck.core.{file.stem}"
            fault = Fault(f"{label}_mutant_{number}", MUTANT, "", [], mutmut_name=f"{module}.{name}")
            fault.target, fault.source = f"{module}:{path}", sources[name]
            yield fault, without_messages(fault.source) == without_messages(sources[f"{stem}__mutmut_orig"])


@cache
def probes(function):
    """Calls within the contract, as the laws make them: (arguments, queries, the right outcome)."""
    found = {}

    def recording(*arguments):
        _, queries = found.setdefault(repr(arguments), (copied(arguments), {}))
        answer = getattr(mlcheck, function)(*arguments)
        return (lambda x: queries.setdefault(x) or answer(x)) if callable(answer) else answer

    for seed in PROBE_SEEDS:
        examples.make_repeatable(seed)
        runner = LawRunner(function, lambda: recording, None)
        assert not any(map(runner.search, laws_of(function)))
    return [
        (arguments, queries, outcome(function, arguments, queries)) for arguments, queries in found.values()
    ]


def ask(lookup, x):
    """An ordinary model, unlike a Lookup, crashes if it is asked about None."""
    assert x is not None
    return lookup(x)


def outcome(function, arguments, queries):
    arguments = [partial(ask, a) if isinstance(a, Lookup) else a for a in arguments]
    try:
        answer = getattr(mlcheck, function)(*copied(arguments))
        return (
            None
            if function == "check_task"
            else plain([*map(answer, queries)] if callable(answer) else answer)
        )
    except ValueError:
        return A_REFUSAL


@cache
def code_run_by(function):
    seen = set()
    some = probes(function)[::5]
    sys.setprofile(lambda frame, event, arg: seen.add(frame.f_code))
    for arguments, queries, _ in some:
        outcome(function, arguments, queries)
    sys.setprofile(None)
    return seen


def is_nonsense(answer):
    return any(map(is_nonsense, answer)) if isinstance(answer, list) else isinstance(answer, Opaque)


def differs(answer, right):
    if isinstance(answer, list) and isinstance(right, list) and len(answer) == len(right):
        return any(map(differs, answer, right))
    if isinstance(right, float) and not isinstance(answer, Opaque | list | str):
        return not abs(answer - right) <= 1e-9
    return answer != right or isinstance(answer, float)


def behaviour(fault, function):
    """CRASH, or whether any probe shows a difference."""
    expected = probes(function)
    signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
    refused = answered = different = 0
    try:
        with planted(fault):
            for arguments, queries, right in expected:
                signal.setitimer(signal.ITIMER_REAL, 2, 0.1)  # repeats, as a gc callback may swallow one
                answer = outcome(function, arguments, queries)
                if right is not A_REFUSAL and answer is not A_REFUSAL and is_nonsense(answer):
                    return CRASH
                answered += right is not A_REFUSAL
                refused += right is not A_REFUSAL and answer is A_REFUSAL
                different += differs(answer, right)
    except Exception:
        if right is not A_REFUSAL:
            return CRASH
        different += 1
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return CRASH if 2 * refused > answered else bool(different)


def implementation(fault):
    """The faulty function, with the fault present only while it or its model runs."""
    if fault.kind == MISTAKE:
        MEMORY.clear()
        return MISTAKES[fault.name].faulty

    def call(function, *arguments):
        with swapped(*fault.swap):
            answer = function(*arguments)
        return partial(call, answer) if callable(answer) else answer

    return partial(call, getattr(mlcheck, fault.function))


def witnessed(fault):
    """The fault, with the shrunk counterexample of the first law that it breaks on a short input."""
    examples.make_repeatable(0)
    runner = LawRunner(fault.function, partial(implementation, fault), None)
    found = []
    for law in laws_of(fault.function):
        if failure := runner.search(law):
            found.append((law, explain(law, runner.shrink(law, failure)[0], Path("nowhere"))))
            if len(found[-1][1].counterexample) <= SHORT_INPUT:
                break
    assert found, f"no law of {fault.function} catches {fault.name}:\n{fault.source}"
    law, told = min(found, key=lambda pair: len(pair[1].counterexample))
    imports = "\n".join([*told.imports, f"from mlcheck import {fault.function}"])
    return replace(
        fault,
        hint=fault.hint or f"Do your tests check this? {sentence(law.name)} {law.why}",
        input=told.counterexample,
        test=f"{imports}\n\n\ndef test_{fault.name}():\n{indent(told.code, '    ')}\n",
    )


def sorted_out(fault, only_a_message):
    """The mutant, with its owner and its witness, or the reason to leave it out."""
    if fault.target.startswith("mlcheck.core.rows:"):
        return ROW_CHECKING
    if only_a_message:
        return MESSAGE
    code = fault.swap[0].__code__
    fault.reached_by = [function for function in FUNCTIONS if code in code_run_by(function)]
    seen = {}
    for function in fault.reached_by:
        seen[function] = behaviour(fault, function)
        if seen[function] == CRASH:
            return CRASH
    if not any(seen.values()):
        return NO_WITNESS
    fault.function = next(function for function in seen if seen[function])
    return witnessed(fault)


def main():
    warnings.simplefilter("ignore")
    mistakes = [Fault(name, MISTAKE, m.function, [m.function], m.hint) for name, m in MISTAKES.items()]
    mutants = list(all_mutants())
    with ProcessPoolExecutor() as pool:
        results = [*pool.map(witnessed, mistakes), *pool.map(sorted_out, *zip(*mutants))]
    for (mutant, _), result in zip(mutants, results[len(mistakes) :]):
        if result == NO_WITNESS:
            print("no witness:", mutant.mutmut_name)
    faults = sorted(
        (r for r in results if isinstance(r, Fault)), key=lambda f: (f.kind, FUNCTIONS.index(f.function))
    )
    left_out = dict(sorted(Counter(result for result in results if isinstance(result, str)).items()))
    listed = [{name: value for name, value in asdict(fault).items() if value} for fault in faults]
    document = {"sources": sources_digest(), "left_out": left_out, "faults": listed}
    LIST.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8", newline="\n")
    print(dict(Counter(fault.kind for fault in faults)), left_out)


if __name__ == "__main__":
    main()
