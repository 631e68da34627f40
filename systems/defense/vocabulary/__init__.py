"""The words of ability.toml. A new module here is found by itself, with the words that it has."""
