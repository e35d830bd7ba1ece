"""Dice, chat, whispers and notes."""
