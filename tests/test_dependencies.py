"""The ranges in pyproject.toml, against the versions that the tests run on."""

import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.processes import PROJECT


def test_each_dependency_has_a_lower_bound_and_a_pin_within_its_range():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (PROJECT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = {canonicalize_name(n): v for n, _, v in (line.partition("==") for line in lines)}
    extras = project["optional-dependencies"]
    needs = map(Requirement, project["dependencies"] + extras["bench"] + extras["cluster"])
    ranges = {canonicalize_name(each.name): each.specifier for each in needs}
    for name, allowed in ranges.items():
        assert pins[name] in allowed, name
        assert "0.0.1" not in allowed, name
    major, minor, _ = pins["numba"].split(".")
    assert f"{major}.{int(minor) + 1}" not in ranges["numba"]  # kernels rest on its internals
