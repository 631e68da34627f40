"""What must be true for an ability to act."""
