version: 1
about: A forbidden statement and a section with nothing in it. The fixable work comes before the halt.
policy:
  checks: {sections: [The offer, Risks], forbidden: [a sure bet for]}
flaws:
  - quote: It's worth noting that
  - quote: a sure bet for
    fixed_by: models
    fix: open to
protected: [No evidence was found for this section.]
outcome: house_check
max_rounds: 2
max_tokens: 40000
