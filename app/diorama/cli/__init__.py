"""The command line: arguments and settings in, one command out."""
