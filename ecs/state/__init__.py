"""What a world holds, and how that becomes JSON data or a hash."""
