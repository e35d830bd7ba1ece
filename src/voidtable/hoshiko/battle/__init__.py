"""Battles on a hex map: movement, stations, sensors, attacks and damage."""
