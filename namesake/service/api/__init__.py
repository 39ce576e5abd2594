"""The JSON API: one route for each call of the linker."""
