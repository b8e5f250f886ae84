"""Who sees what. Everything that leaves the server is built here, from allowed fields."""
