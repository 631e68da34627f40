"""What the schemas of tables are built from, and what is made from them."""
