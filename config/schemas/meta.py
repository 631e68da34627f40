"""What lasts from one run to the next."""

from config.schemas.fields import Label, Whole, about, ranged
from config.schemas.table import Section


class Meta(Section):
    """The tokens that runs earn, and the talents that they buy."""

    token_name: Label = about("What the player sees.")
    tokens_per_node: Whole = ranged("For each node cleared.", 0, 1_000_000, "tokens")
    tokens_per_victory: Whole = ranged("For winning a run.", 0, 1_000_000, "tokens")
    talent_price: Whole = ranged("Of one talent.", 0, 1_000_000, "tokens")
