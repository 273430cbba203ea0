"""Engines that look for shattered points, members that label them, and labellings that no points get."""
