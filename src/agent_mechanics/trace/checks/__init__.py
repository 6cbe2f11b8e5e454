"""Pure functions from a history to verdicts, one failure to a module."""
