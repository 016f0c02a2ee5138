"""The terms of a match: house rules and the turn clock, as they are chosen, typed and explained."""
