"""Battles of either game: states, players, runs of games and replays."""
