"""What an ability does. Each module has one action: its fields, its terms and its effect."""
