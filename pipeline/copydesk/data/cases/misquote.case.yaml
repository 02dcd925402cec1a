version: 1
about: The judge charges for words that are not there. That costs nothing, and a person must look.
misquotes: [a timeless symbol of civic pride]
outcome: {rules: passed, models: unquoted_deduction}
max_rounds: 0
max_tokens: 25000
