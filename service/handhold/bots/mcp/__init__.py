"""Tools for an AI assistant, by the Model Context Protocol. They have the rights of their token, and no more."""
