"""Played hands: reading and keeping them, their statistics, their marks and their leaks."""
