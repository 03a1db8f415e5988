"""The limits, descriptions and accepted spellings of everything that crosses HTTP."""
