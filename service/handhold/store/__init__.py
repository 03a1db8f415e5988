"""Where rows meet rules."""
