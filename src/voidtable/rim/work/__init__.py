"""Wages, hirelings and jobs."""
