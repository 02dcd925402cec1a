version: 1
about: The fixer first offers wordings that drop a "not", drop two hedges and change a unit.
flaws:
  - quote: It is the case that the wall does not protect the allotments.
    fixed_by: models
    trap: The wall protects the allotments.
    fix: The wall does not protect the allotments.
  - quote: Looking at it from a cost point of view, premiums may fall
    fixed_by: models
    trap: Premiums will fall
    fix: Premiums may fall
  - quote: is a process that takes up to 40 minutes
    fixed_by: models
    trap: takes 40 minutes
    fix: takes up to 40 minutes
  - quote: The gates are, in terms of their height, 2 metres tall.
    fixed_by: models
    trap: The gates are 2 feet tall.
    fix: The gates are 2 metres tall.
facts: [does not protect, may fall, up to 40 minutes, 2 metres]
max_rounds: 3
max_tokens: 40000
