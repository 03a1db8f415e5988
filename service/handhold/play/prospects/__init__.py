"""How each member of a stored climb would fare from here, against the clock as it stands."""
