"""Hell Dorado: exchanges, duels, profiles, companies and battles."""
