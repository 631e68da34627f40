"""The events, conditions and actions of run_ability.toml. Each is a class here with a `word`."""
