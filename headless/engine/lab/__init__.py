"""The balance lab: many bot runs, and what they say about the tables."""
