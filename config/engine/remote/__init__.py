"""Remote updates: mods that a designer signs and puts on a web server, and players fetch."""
