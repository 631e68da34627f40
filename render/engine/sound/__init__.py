"""Short sounds, synthesised from a few numbers each, and played as events ask."""
