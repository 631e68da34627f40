"""Parts, tags and towers, as every screen shows them."""
