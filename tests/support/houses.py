"""Invented articles in two voices, on any of several topics."""

import random
from pathlib import Path

TOPICS = {
    "harbour": ["harbour", "trawler", "quay", "cargo", "pilot", "dredger"],
    "orchard": ["orchard", "blossom", "cider", "ladder", "frost", "crate"],
}
VOICES = {
    "wire": [
        "The {} was closed on Monday after a fault in the {}, officials said.",
        "A spokesman for the {} declined to comment on the {}.",
        "The {} had been due to reopen last year, according to a report on the {}.",
        "Analysts said the {} would remain under review until the {} was sold.",
        "It was the second such delay at the {} since the {} was built.",
    ],
    "chatty": [
        "So we tried the {}, and you won't believe what it did to our {}!",
        "Have you ever seen a {} like this in your {}?",
        "I think it's really the best {} we've had, but I love my {} too.",
        "If you want a {}, just ask us, because we'll always have a {} for you.",
        "And don't forget your {} when you get to the {}!",
    ],
}


def article(voice, topic="harbour", seed=0):
    rng = random.Random(f"{voice}/{topic}/{seed}")

    def sentence():
        return rng.choice(VOICES[voice]).format(*rng.sample(TOPICS[topic], 2))

    return "\n\n".join(" ".join(sentence() for _ in range(3)) for _ in range(5)) + "\n"


def write_house(folder, voice="wire", extra=""):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for seed in range(10):
        Path(folder, f"{seed}.md").write_text(article(voice, seed=seed) + extra, "utf-8")
