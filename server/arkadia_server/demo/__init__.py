"""A sample campaign, played through the real commands with real dice."""

from arkadia_server.demo.evening import Demo, play_demo
from arkadia_server.demo.reusing import find_or_play_demo

__all__ = ["Demo", "find_or_play_demo", "play_demo"]
