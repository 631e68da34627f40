"""The command line, the driver, the benchmark and the lab, for any product. It knows no game."""
