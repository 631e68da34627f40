"""Scenarios: small TOML files that say from what point a run starts, for any product."""

import hashlib
import itertools
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from config.engine.checking.checks import check_against
from config.engine.checking.drafts import Draft
from config.engine.checking.validation import salvage
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Problem
from config.engine.loader import diagnose
from config.engine.phrases import shown, way_out
from config.engine.reading.toml import parse, read_file
from config.engine.rewriting.spelling import assignment, headed
from config.engine.schema.allowed import check_fields
from config.engine.schema.fields import Name
from config.engine.schema.table import Section, about
from ecs.errors import StateError
from ecs.game import CHOICES, Choice, Rules
from ecs.product import Product
from ecs.runs import new_run, terms_of
from ecs.session import Session
from ecs.storage.writing import writing_to
from ecs.world import World

LARGEST_SCENARIO_BYTES = 256 << 10


class Scenario(Section):
    """The keys of a scenario file. A product adds its own in a subclass, with their rules."""

    mode: Name | None = about("As --mode; the usual one if left out.", None)
    difficulty: Name | None = about("As --difficulty; the usual one if left out.", None)

    @property
    def terms(self) -> dict[str, Any]:
        return {term: name for term in CHOICES if (name := getattr(self, term))}


@dataclass(frozen=True, kw_only=True)
class Scenarios:
    """How a product's runs start from scenario files. Give one as a `Product`'s `scenarios`."""

    keys: type[Scenario]
    arrange: Callable[[World, Any, Any], None]
    """Takes the world of a new run, the tables and a scenario, and moves the run to that point."""
    capture: Callable[[World, Any], dict[str, Any]]
    """The reverse of `arrange`: the scenario's keys for a run under way. None is left out."""

    def __post_init__(self) -> None:
        check_fields(self.keys)


class ScenarioError(ConfigError):
    subject = "the scenario has"


@dataclass(frozen=True)
class ScenarioFile:
    """A scenario as it was read. It keeps the text, so that a worker process needs no file."""

    path: Path
    text: str
    data: dict[str, Any] = field(compare=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            text = read_file(path, LARGEST_SCENARIO_BYTES).text
            data = parse(path, text)
        except ConfigError as error:
            raise _refusal(path, *error.diagnostics) from None
        if not data:
            message = "this scenario is empty; give it a key, or let F7 in a debug window write one"
            raise _refusal(path, Diagnostic(Category.EMPTY_TABLE, "", message, line=1))
        return cls(path, text, data)

    @property
    def digest(self) -> str:
        """A hash of its contents that ignores comments and the order of the keys."""
        data = json.dumps(self.data, sort_keys=True, default=str)
        return hashlib.sha256(data.encode()).hexdigest()[:32]

    def checked(self, product: Product, config: Any, terms: dict[str, Any]) -> Scenario:
        """The checked scenario.

        A term that the file leaves out comes from `terms`, or is the default.
        """
        choices = _choices(product.rules, config)
        usual = {term: terms.get(term) or choice.usual for term, choice in choices.items()}
        draft = Draft(usual | self.data)
        draft.value = salvage(product.scenarios.keys, draft.document, (), draft.problems)
        draft.problems += _unknown_terms(draft.value, choices)
        check_against(config, draft)
        if draft.problems:
            found = diagnose("scenario", product.scenarios.keys, draft, self.text)
            raise _refusal(self.path, *sorted(found, key=lambda each: each.line or 0))
        scenario: Scenario = draft.value
        return scenario

    def start(
        self, product: Product, config: Any, seed: int | None, terms: dict[str, Any]
    ) -> Session[Any]:
        """Start a run at the scenario's point. It is a debug run, so that it earns nothing."""
        scenario = self.checked(product, config, terms)
        modes = product.rules.modes
        offered = modes.options(config, scenario.mode or "") if modes else {}
        options = {name: terms[name] for name, each in offered.items() if terms.get(name) in each}
        session = new_run(product.rules, config, seed, **options | scenario.terms)
        session.debug = True
        with session.world.entities.esper:
            product.scenarios.arrange(session.world, config, scenario)
        try:
            session.restore(session.snapshot())  # which audits the state, and derives from it
        except StateError as error:
            message = f"no run can start from this scenario: {error}"
            raise _refusal(self.path, Diagnostic(Category.CROSS_FIELD, "", message)) from None
        return session


def write_scenario(product: Product, session: Session[Any], folder: Path) -> Path:
    """Write the present run as scenario-1.toml, or under the next name that is free."""
    seed = session.world.rng.master_seed
    text = f"# From a run on seed {seed}.\n{_as_toml(_keys_of(product, session))}"
    for number in itertools.count(1):
        path = folder / f"scenario-{number}.toml"
        with writing_to(path):
            try:
                with path.open("x", encoding="utf-8") as file:
                    file.write(text)
                    break
            except FileExistsError:
                continue
    return path


def _keys_of(product: Product, session: Session[Any]) -> dict[str, Any]:
    """A run as a scenario.

    The default difficulty is left out, so --difficulty can choose another.
    """
    choices, terms = _choices(session.rules, session.config), terms_of(session)
    stated = [term for term in choices if term == "mode" or terms[term] != choices[term].usual]
    own = product.scenarios.capture(session.world, session.config)
    return {term: terms[term] for term in stated} | dict(own)


def _as_toml(keys: dict[str, Any]) -> str:
    """The keys as TOML. In a list of tables that hold tables, each entry gets its own heading."""
    stated = _without_none(keys)
    nested = {key: rows for key, rows in stated.items() if _is_nested(rows)}
    lines = [assignment((key,), value) for key, value in stated.items() if key not in nested]
    return "".join(lines + [headed((key,), row) for key, rows in nested.items() for row in rows])


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return list(map(_without_none, value)) if isinstance(value, list | tuple) else value


def _is_nested(value: Any) -> bool:
    tables = (each for each in value if isinstance(each, dict)) if isinstance(value, list) else ()
    return any(isinstance(inner, dict) for table in tables for inner in table.values())


def _choices(rules: Rules[Any], config: Any) -> dict[str, Choice]:
    return dict(rules.modes.choices(config)) if rules.modes else {}


def _unknown_terms(scenario: Scenario, choices: dict[str, Choice]) -> Iterator[Problem]:
    for term in CHOICES:
        name = getattr(scenario, term, None)
        if name and term not in choices:
            message = f"this game has no {term} to choose; remove this line"
            yield Problem(Category.UNKNOWN_FIELD, (term,), message)
        elif name and name not in choices[term].names:
            message = f"there is no {term} {shown(name)}; {way_out(name, choices[term].names)}"
            yield Problem(Category.DANGLING_REFERENCE, (term,), message)


def _refusal(path: Path, *found: Diagnostic) -> ScenarioError:
    return ScenarioError(replace(each, file=str(path)) for each in found)
