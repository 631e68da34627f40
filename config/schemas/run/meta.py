"""What lasts from one run to the next, and what is chosen before one."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import Flag, Label, Name, Prose, Whole
from config.engine.schema.table import Section, about, listed, ranged, rule

_MOST = 1_000_000


class Talent(Section):
    talent_id: Name = about("Its id, as profiles name it.")
    display_name: Label = about("The name that players see.")
    description: Prose = about("The description that players read.")
    price: Whole = ranged("Its price, which is paid once.", 0, _MOST, "tokens")
    lanes: Whole = ranged("More nodes to choose from, wherever a map branches.", 0, 1, default=0)
    stock: Whole = ranged("More parts in a shop, up to six.", 0, 5, "parts", 0)
    free_rerolls: Whole = ranged("Free restocks in each shop.", 0, 10, default=0)
    item_slots: Whole = ranged("Extra slots for items, up to five in all.", 0, 4, default=0)
    choices: Whole = ranged(
        "Extra parts to choose a reward from, up to four in all.", 0, 3, "parts", 0
    )
    parts: Whole = ranged("Extra parts at the start of a run.", 0, 6, "parts", 0)
    items: Whole = ranged("Extra items at the start of a run.", 0, 3, "items", 0)
    accessories: Whole = ranged("Extra accessories at the start of a run.", 0, 3, "accessories", 0)
    rolls: Whole = ranged("Extra rolls at the start of a run.", 0, 1000, "rolls", 0)
    chooses_first_theme: Flag = about("Whether the player chooses the first act's land too.", False)
    retreats_whole: Flag = about("Whether a retreat from a delve costs no part.", False)


class Difficulty(Section):
    difficulty_id: Name = about("Its id, as --difficulty names it.")
    display_name: Label = about("The name that players see.")
    hp_percent: Whole = ranged("Scales enemies' health, in battles and delves.", 1, 1000, "%", 100)
    rolls_percent: Whole = ranged("Scales the rolls that a node starts with.", 1, 1000, "%", 100)
    tokens_percent: Whole = ranged("Scales the tokens that are earned.", 0, 1000, "%", 100)


class Meta(Section):
    """The tokens that runs earn, the talents that they buy, and the difficulties."""

    token_name: Label = about("The name that players see for tokens.")
    tokens_per_node: Whole = ranged("Earned for each node cleared.", 0, _MOST, "tokens")
    tokens_per_victory: Whole = ranged("Earned for winning a run.", 0, _MOST, "tokens")
    usual_difficulty: Name = about("The difficulty of a run for which none is chosen.")
    difficulties: tuple[Difficulty, ...] = listed("The difficulties, from the easiest.", 1, 4)
    talents: tuple[Talent, ...] = listed(
        "Lasting upgrades, which count in a mode with the `talents` feature.", 0, 100
    )

    @property
    def difficulty(self) -> dict[str, Difficulty]:
        return {each.difficulty_id: each for each in self.difficulties}

    @property
    def talent(self) -> dict[str, Talent]:
        return {each.talent_id: each for each in self.talents}

    @rule
    def _names_differ(self, config: object) -> Iterator[Problem]:
        """No two difficulties, and no two talents, have the same id."""
        for field, key in (("difficulties", "difficulty_id"), ("talents", "talent_id")):
            names = [getattr(each, key) for each in getattr(self, field)]
            for index, name in enumerate(names):
                if name in names[:index]:
                    message = f"an earlier one is also {name}; change this one's {key}"
                    yield Problem(Category.DUPLICATE_KEY, (field, index, key), message)

    @rule
    def _usual_is_known(self, config: object) -> Iterator[Problem]:
        """`usual_difficulty` is one of `difficulties`."""
        if (usual := self.usual_difficulty) not in self.difficulty:
            message = f"there is no difficulty {shown(usual)}; {way_out(usual, self.difficulty)}"
            yield Problem(Category.DANGLING_REFERENCE, ("usual_difficulty",), message)
