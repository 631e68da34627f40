"""A recorded run of Orchard, and a way to edit the files that it is stored in."""

from dataclasses import replace

from ecs.session import Session
from ecs.storage.files import read_document, write_document
from tests.orchard import RULES, Plant, Tables


def rewrite(path, form, change):
    """Edit a file's body, and give it a sound checksum."""
    body = read_document(path, form)
    change(body)
    write_document(path, form, body)


def recorded(**reloaded):
    """Plant a tree, reload the tables with any fields that are given, and play 700 ticks."""
    session = Session(RULES, Tables(tree_price=1, drop_chance=1.0), 5)
    session.recording = True
    session.send(Plant(40.0))
    if reloaded:
        session.swap_tables(replace(session.config, **reloaded))
    for _ in range(700):
        session.step()
    return session
