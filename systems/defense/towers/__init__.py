"""How towers are built, aim, fire and hurt."""
