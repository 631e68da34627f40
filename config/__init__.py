"""The tables that designers edit, and all that reads and checks them."""
