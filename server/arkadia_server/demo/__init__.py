"""A sample campaign, played through the real commands with real dice."""

from arkadia_server.demo.evening import Demo, play_demo

__all__ = ["Demo", "play_demo"]
