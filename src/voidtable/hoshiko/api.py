"""Hoshiko for library users: the only module of the game that reads files or supplies dice."""

__all__: list[str] = []
