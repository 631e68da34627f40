"""The run, which leads from node to node."""
