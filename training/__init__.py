"""Fits the computer player's networks by self-play."""
