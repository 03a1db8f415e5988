"""What the views share: decorators, replies, errors and the running service."""
