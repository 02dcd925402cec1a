"""Tell whether the English rules apply to a draft."""

import re
from collections import Counter

from copydesk.article import Draft

# Only words that are common in English and rare in its neighbours, and the other way round.
_ENGLISH = frozenset(
    """the and that with this from have has had are were which their they you your it its not but
    been would will can what when there she his our of to is for be by we at or if how""".split()
)
_FOREIGN = frozenset(
    """el los las del que una por para con como pero más está se su es y la le les des du une et
    est dans pour qui sur pas avec ce cette sont au aux il nous vous der das und ist nicht ein eine
    mit zu auf für sich dem auch wird von im de het een van niet op voor zijn dat ook di che della
    gli sono è nel não uma em são da os com och att det är som på inte og ikke er til av að się nie
    jest że na w z je ve bir bu için ile ja ei että oli yang dan untuk dengan ini az egy hogy és
    și în este cu pe của và là có không ng mga ang ya wa kwa""".split()
)
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zà-\u024f\u1e00-\u1eff]")
_SAMPLE = 3000


def is_english(draft: Draft) -> bool:
    """False only on evidence of another language, so short notes and lists count as English."""
    text = draft.prose.text
    if len(text) > _SAMPLE:
        step = len(text) // 6
        text = " ".join(text[at : at + _SAMPLE // 6] for at in range(0, step * 6, step))
    words = _WORD.findall(text)
    # Capitalised words are left out: "Los Angeles" and "La Paz" are at home in English.
    counts = Counter(words)
    english = sum(n for word, n in counts.items() if word.lower() in _ENGLISH)
    foreign = [counts[word] for word in _FOREIGN.intersection(counts)]
    letters = "".join(words).lower()
    if not letters.isascii():
        if len(_OTHER_SCRIPT.findall(letters)) > max(len(letters) * 0.3, english * 12):
            return False
        accented = sum(n for word, n in counts.items() if word.islower() and not word.isascii())
        foreign += [1] * (accented // 2)
    return len(foreign) < 2 or sum(foreign) <= max(english, len(words) * 0.04)
