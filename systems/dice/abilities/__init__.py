"""The words of dice_ability.toml. Any class here that has a `word` is one."""
