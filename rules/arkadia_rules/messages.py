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
        en, fr = values, values.copy()
        for key, value in values.items():
            if isinstance(value, Message):
                en[key], fr[key] = value.en, value.fr
        return Message(self.en.format_map(en), self.fr.format_map(fr))


class RuleError(ValueError):
    """Something that the rules do not allow."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.en)
        self.message = message
