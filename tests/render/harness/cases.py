"""Runs many cases in one process with a window, since opening a window takes seconds.

A case is a function with no arguments. Its module calls `answer` when it is run as a program, and
a test asks for its cases by name through `serving`.
"""

import io
import json
import socket
import sys
import traceback
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import pytest

from tests.processes import Python


@contextmanager
def serving(module, **variables):
    """Yields a function that runs a case, and returns what it wrote to stdout and to stderr."""
    ours, theirs = socket.socketpair()
    with theirs:
        process = Python("-m", module, stdin=theirs, **variables)
    with process, ours, ours.makefile("rw") as line:

        def ask(name):
            print(name, file=line, flush=True)
            reply = line.readline()
            assert reply, process.communicate()
            failure, printed, complaints = json.loads(reply)
            if failure:
                pytest.fail(failure, pytrace=False)
            return printed, complaints

        yield ask


def answer(cases, prepare):
    """Run each case that is asked for on stdin, after calling `prepare`."""
    line = socket.socket(fileno=sys.stdin.fileno()).makefile("rw")
    while name := line.readline().strip():
        failure = None
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            try:
                prepare()
                cases[name]()
            except BaseException:
                failure = traceback.format_exc()
        print(json.dumps([failure, out.getvalue(), err.getvalue()]), file=line, flush=True)
