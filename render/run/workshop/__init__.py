"""The workshop, where towers are built from parts and given accessories."""
