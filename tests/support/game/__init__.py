"""Deals, scripted players and ready-made matches."""
