"""The tower-defence battle on screen."""
