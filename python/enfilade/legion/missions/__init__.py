"""The battle cards and the tables that are built in, and building a mission. See docs/legion-battles.md."""

from enfilade.legion.missions.battle_cards import advantages, objectives, secondaries
from enfilade.legion.missions.building import BuiltMission, Dashboard, build
from enfilade.legion.missions.layouts import tables

__all__ = ["BuiltMission", "Dashboard", "advantages", "build", "objectives", "secondaries", "tables"]
