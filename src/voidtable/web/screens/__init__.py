"""One folder for the table and one for each game. A module lists its screens as `SCREENS`."""
