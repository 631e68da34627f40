"""The state of a Sweep fight. A cell is an x and a y, and grids are indexed by y and then x."""
