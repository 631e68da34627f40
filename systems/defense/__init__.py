"""The tower-defence battle."""
