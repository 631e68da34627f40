"""Runs a measurement in a new process, so that neither its memory nor its heap is another's."""

import multiprocessing
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from ecs.errors import SessionError

Measure = Callable[[str], dict[str, Any]]


def measure_apart(measure: Measure, scene: str) -> dict[str, Any]:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(measure, scene, sender), daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            result: dict[str, Any] | SessionError = receiver.recv()
        except EOFError:
            result = SessionError(f"the {scene} scene's process died; is there enough memory?")
    process.join()
    if isinstance(result, SessionError):
        raise result
    return result


def _serve(measure: Measure, scene: str, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        sender.send(measure(scene))
    except SessionError as error:
        sender.send(error)
