"""Japanese, English and Chinese. The source and the match folders speak English, and are translated at the edge."""

from karuta.languages.choice import Language, accepted_language, browser_language, language_named, user_language
from karuta.languages.terminal import say, spoken
from karuta.languages.translation import translate, translate_reason, words

__all__ = [
    "Language",
    "accepted_language",
    "browser_language",
    "language_named",
    "say",
    "spoken",
    "translate",
    "translate_reason",
    "user_language",
    "words",
]
