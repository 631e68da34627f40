"""The words of sweep_ability.toml. Any class here that has a `word` is one."""
