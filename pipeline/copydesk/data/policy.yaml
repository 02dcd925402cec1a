# copydesk's policy for this folder. Every key is optional, and the values that are not
# commented out are the defaults. Paths are relative to this file.

# rules: no key, no network and no cost. models: adds a model to every gate and to the fixer.
engine: rules

# The AI-tell and voice gate.
tells:
  pass: 0.90                    # the lowest score that passes

# The fact-check.
facts:

# The image check. `copydesk learn art DIR` gives it your reference art.
images:
  style: ""                     # the house style in words (models only)
  site_root: null               # where paths such as /img/map.png start, as in `static`
  any_style: []                 # images that may look as they like, as in ["screenshots/*"]
  max_megabytes: 10
  max_megapixels: 40

# The judge, which must quote every flaw that it charges for.
judge:
  pass: 0.90
  runs: 5                       # blind runs in a panel; the median counts (models only)
  halt_on_unquoted: median      # or `any`: halt if even one run cannot quote a deduction
  # categories:                 # your own rubric, with the most that each category can cost
  #   hard_tells: 40
  #   balance: {cap: 30, description: One side of a dispute is left out.}
  # hard_fails:                 # flaws that make the score 0
  #   libel: A damaging claim about a named person, with no source.
  # checklist: rubric.json      # or a weighted checklist, in place of `categories`

# House checks, decided in code. Each is off until it is set.
checks:
  sections: []
  forbidden: []

# The limits on one article.
loop:
  max_rounds: 6
  max_cost_usd: 2.00
  max_tokens: 1000000           # this limit binds where a model's price is unknown
  max_changed: 0.5              # the share of the words that may change

# The scheduled batch.
nightly:
  folder: articles
  cron: "0 2 * * *"
  timezone: UTC

# Where model calls go, and which model plays each role.
providers:
  anthropic: {api: anthropic, key_env: ANTHROPIC_API_KEY, base_url: null}
models:
  judge: anthropic/claude-sonnet-5-6
