"""Many attacks at once: every unit against every unit, and loadouts side by side."""
