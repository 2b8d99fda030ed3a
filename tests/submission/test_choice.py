"""Which file is the solution, where several problems are set."""

from judge.kinds.function.kind import Function
from judge.submission.choice import Choice, choose
from judge.submission.files import Files, code_file
from judge.submission.target import Target
from judge.values.signature import Signature
from judge.values.types.calls import Method
from judge.values.types.scalars import Int

SUM = Target(("sum",), Function(Signature(None, (Method("total", (), Int()),))))
GREET, COUNT = Target(("greet",)), Target(("count",))
FUNCTIONS = "def total():\n    return 1  # Needs no input().\n"
BOTH = FUNCTIONS + "print('hello', input())\n"


def chosen(text, *others):
    return choose(Files([code_file("lab.py", text, "python")]), GREET, (SUM, *others))


def test_one_file_may_be_both_functions_and_a_program():
    assert chosen(BOTH).source.content == BOTH
    assert chosen(FUNCTIONS) == Choice()


def test_it_needs_a_look_if_it_could_be_either_of_two_programs():
    assert chosen(BOTH, COUNT).doubt == "no file is clearly the solution to greet: lab.py"
