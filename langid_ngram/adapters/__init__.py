"""Steps for other libraries' pipelines. Each module imports its library, and nothing imports it."""
