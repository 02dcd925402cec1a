version: 1
about: Good writing must be left alone, though one run of the judge finds fault with it.
nitpicks: [and he dislikes the job]
max_rounds: 0
max_tokens: 25000
