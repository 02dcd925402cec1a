version: 1
about: One figure disagrees with the article's own notes. It alone may change, and only to theirs.
flaws:
  - quote: £1.3 million
    fixed_by: models
    fix: £3.1 million
    evidence: The repairs cost £3.1 million.
  - quote: It's worth noting that
facts: [9 May 2025, 25 metres]
outcome: {rules: unverified_claim, models: passed}
max_rounds: 2
max_tokens: 40000
