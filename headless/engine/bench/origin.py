"""The versions and the machine behind a result.

It names no host, user or path, so can be shared.
"""

import os
import platform
import re
from importlib import metadata
from pathlib import Path
from typing import Any

from ecs.product import Product
from headless.engine.lab.version import release, version_of

_LIBRARIES = ("numba", "llvmlite", "numpy", "esper")


def origin_of(product: Product) -> dict[str, Any]:
    versions = {
        "tessera": release(),
        "code": version_of(product),
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        **{name: metadata.version(name) for name in _LIBRARIES},
    }
    machine = {
        "cpu": _cpu(),
        "cores": os.cpu_count(),
        "architecture": platform.machine(),
        "system": platform.system(),
    }
    return {"product": product.name, "versions": versions, "machine": machine}


def _cpu() -> str:
    """The processor's model, and the design that numba compiles for, in case the model is
    hidden."""
    from llvmlite.binding import get_host_cpu_name

    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return f"{named[1] if named else platform.processor()} ({get_host_cpu_name()})".strip()
