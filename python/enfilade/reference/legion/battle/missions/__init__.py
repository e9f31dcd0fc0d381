"""Battle cards, as docs/spec/legion-missions.md defines them."""
