"""A campaign, its records, its feed and its backups."""
