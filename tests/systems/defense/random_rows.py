"""Random statuses and abilities. `luck` is the `random.Random` that chooses them."""

from contextlib import suppress

from pydantic import ValidationError

from config.engine.abilities.holding import HeldAs
from config.engine.schema.allowed import choices_of, marker
from config.engine.schema.fields import RefersTo
from config.engine.schema.table import rules_of
from config.schemas.run.abilities import BattleAbility, StatusFlag

PERCENTS = "speed", "armour", "damage_taken", "damage", "fire_rate", "range"


def some_status(luck, number):
    row = {"status_id": f"s{number}", "display_name": "S"}
    row |= {
        f"{stat}_percent": luck.choice([-100, -30, 50, 1000]) for stat in luck.sample(PERCENTS, 2)
    }
    extras = [
        {"flags": [luck.choice([*StatusFlag]).value]},
        {"damage_per_second": 9, "element": "ice"},
        {"stacking": "separate"},
        {"stacking": "separate", "most_stacks": 2},
        {"immune_seconds": 0.5},
        {"replaces": [luck.choice(["burn", "slow", "venom", "s0"])]} if number else {},
    ]
    return row | luck.choice(extras) | luck.choice(extras)


def some_word(luck, words, config):
    word = luck.choice([*words.values()])
    data = {word.named_by: word.word} if word.named_by else {}
    for name, field in word.model_fields.items():
        if name in data or not (field.is_required() or luck.random() < 0.35):
            continue
        if limits := word.limits(name):
            likely = [each for each in (0.3, 1, 1, 2, 3) if limits[0] <= each <= limits[1]]
            data[name] = luck.choice(likely * 3 + [*limits])
        elif refers := marker(field, RefersTo):
            data[name] = luck.choice([*getattr(config, refers.table)])
        else:
            data[name] = luck.choice(choices_of(field) or [False, True])
    return data


def some_ability(luck, name, roles, config):
    """Draw rows until one passes the check for a holder with these roles."""

    def words(field, count=1):
        return [some_word(luck, BattleAbility.words_for(field), config) for _ in range(count)]

    while True:
        data = {"ability_id": name, "when": words("when")[0], "do": words("do")}
        data["only_if"] = words("only_if", luck.choice([0, 0, 1]))
        data |= {"to": words("to")[0]} if luck.random() < 0.8 else {}
        with suppress(ValidationError):
            row = BattleAbility.model_validate(data)
            parts = [row, *(word for _, word in row.words())]
            faults = (any(rule(p, config)) for p in parts for rule in rules_of(type(p), "section"))
            if not (any(faults) or HeldAs(roles).why_not(row, config)):
                return data
