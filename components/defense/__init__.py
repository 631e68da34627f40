"""The state of a tower-defence battle. Lengths are in cells, and y runs down the map."""
