"""The command line. Each command imports what it drives only when it runs, so --help is quick."""
