"""One module a subject: each turns its commands into events, or refuses them."""
