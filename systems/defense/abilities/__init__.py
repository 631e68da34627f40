"""How the rows of ability.toml are packed and played. Their words are in `vocabulary`."""
