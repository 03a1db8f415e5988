"""HTTP: a blueprint for each resource, whose views parse, call and return."""
