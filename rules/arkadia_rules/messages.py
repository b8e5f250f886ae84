"""Sentences for people, which always exist in both languages."""

from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "fr"]


@dataclass(frozen=True, slots=True)
class Message:
    en: str
    fr: str

    def in_(self, language: Language) -> str:
        return self.fr if language == "fr" else self.en

    def format(self, **values: object) -> "Message":
        """Fill the placeholders. A value that is itself a message follows the language."""
        en = {key: v.en if isinstance(v, Message) else v for key, v in values.items()}
        fr = {key: v.fr if isinstance(v, Message) else v for key, v in values.items()}
        return Message(self.en.format(**en), self.fr.format(**fr))


class RuleError(ValueError):
    """Something that the rules do not allow."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.en)
        self.message = message
