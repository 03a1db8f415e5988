"""Results as sentences. A summary is lines of plain text, the first of which is a headline."""
