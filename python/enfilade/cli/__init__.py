"""The `enfilade` command."""
