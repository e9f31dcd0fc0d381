"""Attacks between cards. Their options are read and their names are found here; the core forms the pools."""
