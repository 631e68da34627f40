"""What the commands of `tessera preview` share."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter, validators

from config.engine.phrases import printable
from config.engine.player.words import use_mods, use_text
from config.engine.tools.flags import DONE, SHIPPED, TableFlags, WholeNumber
from config.engine.tools.printing import print_warning
from config.schemas import Config
from ecs.rng import RngService, fresh_seed
from systems.product import PRODUCT

MOST_PREVIEWED = 100_000

Count = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=MOST_PREVIEWED))]
Depth = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=0))]
Level = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1))]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class PreviewFlags:
    seed: WholeNumber = None
    """The same seed gives the same result. A new one if left out."""
    count: Count = None
    """How many; one if left out."""
    tables: TableFlags = SHIPPED
    json: bool = False
    """Print the result, or the error, as JSON."""

    def tables_and_seed(self) -> tuple[Config, RngService]:
        database = self.tables.load(PRODUCT, print_warning)
        use_text(PRODUCT.tables)
        use_mods(database.config.applied_mods)
        rng = RngService(PRODUCT.rules.streams, database.warn_of_seed)
        rng.set_master_seed(fresh_seed() if self.seed is None else self.seed)
        return database.config, rng


NO_FLAGS = PreviewFlags()


def print_preview(rng: RngService, result: str | dict[str, Any]) -> int:
    """Print a preview as text or as JSON, with its seed. Returns the command's exit status."""
    if isinstance(result, str):
        print(printable(f"{result}\n\nseed {rng.master_seed}"))
    else:
        print(json.dumps({"seed": rng.master_seed, **result}))
    return DONE
