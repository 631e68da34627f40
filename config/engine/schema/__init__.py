"""The parts that the schemas of tables are built from, and the references made from schemas."""
