"""Deciding the classes below the regular languages, each with a witness that can be read."""
