"""The words of run_ability.toml. Any class here that has a `word` is one."""
