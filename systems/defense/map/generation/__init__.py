"""Makes a map from a recipe: first its roads, then its heights, its cliffs and its spots."""
