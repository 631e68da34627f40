"""Runs many cases in one process with a window, since opening a window takes seconds.

A case is a function with no arguments. Its module calls `answer` when it is run as a program, and
a test asks for its cases by name through `serving`.
"""

import io
import json
import subprocess
import sys
import traceback
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import pytest

from tests.processes import PROJECT, environment


@contextmanager
def serving(module, **variables):
    """Yields a function that runs a case, and returns what it wrote to stdout and to stderr."""
    with subprocess.Popen(
        [sys.executable, "-m", module],
        cwd=PROJECT,
        env=environment(**variables),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def ask(name):
            print(name, file=process.stdin, flush=True)
            failure, printed, complaints = json.loads(process.stdout.readline())
            if failure:
                pytest.fail(failure, pytrace=False)
            return printed, complaints

        yield ask


def answer(cases, prepare):
    """Run the case that each line of stdin names, after calling `prepare`."""
    for line in sys.stdin:
        failure = None
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            try:
                prepare()
                cases[line.strip()]()
            except BaseException:
                failure = traceback.format_exc()
        print(json.dumps([failure, out.getvalue(), err.getvalue()]), flush=True)
