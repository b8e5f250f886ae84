"""Logs."""

import logging

from arkadia_server.config import Config


def configure_logs(config: Config) -> None:
    logging.basicConfig(level=config.log_level.upper())
