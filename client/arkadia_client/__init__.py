"""The typed Python client, and the wire protocol that it shares with the server."""
