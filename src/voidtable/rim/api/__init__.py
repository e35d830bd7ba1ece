"""Rim for library users, a module a function. Only these read users' files or supply dice."""
