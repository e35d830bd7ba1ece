"""The odds lab: whole fights, ship duels, trips and supplies, worked out from the rules that the table plays by."""
