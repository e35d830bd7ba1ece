"""Characters and ships on their way between campaigns, and the roll of the dead."""
