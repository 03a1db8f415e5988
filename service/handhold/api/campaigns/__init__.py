"""A campaign, and the records that it keeps."""
