"""The words of ability.toml. A new module here is found automatically, with all its words."""
