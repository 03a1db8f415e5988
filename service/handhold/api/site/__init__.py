"""What is served beside the API: the table page, the integrations and the health check."""
