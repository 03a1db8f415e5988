"""The kinds of schema and field, which know nothing of climbing."""
