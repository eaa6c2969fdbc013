"""Runs contenders in turn, and reports what they measure."""
