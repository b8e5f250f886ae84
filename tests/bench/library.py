"""A campaign's events in the `eventsourcing` library, with its defaults."""

import json
from urllib.parse import urlsplit

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Log(Aggregate):
    @event("Recorded")
    def record(self, happened):
        """No state is rebuilt, which favours the library."""


class Library(Application):
    def __init__(self, database):
        url = urlsplit(database)
        settings = {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": url.path[1:],
            "POSTGRES_HOST": url.hostname,
            "POSTGRES_PORT": str(url.port or 5432),
            "POSTGRES_USER": url.username,
            "POSTGRES_PASSWORD": url.password,
        }
        super().__init__(settings)
        self._log = Log()

    def append(self, events):
        for stored in events:
            self._log.record(json.loads(stored))
        self.save(self._log)

    def replay(self):
        """Gives the number of events read."""
        return self.repository.get(self._log.id).version - 1
