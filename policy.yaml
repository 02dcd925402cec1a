# copydesk's policy for this folder. Every key is optional, and the values that are not
# commented out are the defaults. Paths are relative to this file.

# rules: no key, no network and no cost. models: adds a model to every gate and to the fixer.
engine: rules

# The AI-tell and voice gate.
tells:
  pass: 0.90                    # the lowest score that passes
  voice_guide: ""               # how you write, in words, for the models to follow
  allow: []                     # terms that are never charged, as in [robust, paradigm shift]
  disable: []                   # ids of rules to turn off; `copydesk rules` lists them
  spelling: null                # british or american
  terms: null                   # a CSV with the columns avoid, use and optionally why
  vale: null                    # your .vale.ini; Vale's alerts become findings
  # rules:                      # your own; `copydesk rules --test` runs their examples
  #   - id: reach-out
  #     phrases: [reach out to]
  #     replacement: contact
  #     why: We say what people do.
  #     required: true          # a breach that is left open fails the article
  #     examples: {match: [Reach out to the clerk.], no_match: [She reached out a hand.]}

# The fact-check. It reads the files under `sources:` in an article's front matter.
facts:
  required: false               # true: an article whose facts were not checked goes to a person
  unconfirmed: halt             # list: a claim that is only not confirmed passes, and is listed
  verifier: auto                # rules, nli or model; auto follows the engine. With no key, nli
                                # is best: `pip install '.[nli]'` in copydesk's folder
  search: auto                  # none, anthropic, searxng or wikipedia; auto is none under rules
  search_url: null              # your SearXNG instance, or a wiki other than English Wikipedia
  max_searches: 2               # for each claim
  fetch: auto                   # read linked pages; auto is true under models or with a search
  allow_hosts: []               # private hosts that may be fetched, as in [wiki.internal]
  ignore_hosts: []              # sites that are never evidence, such as your own
  contact: ""                   # your email or site, told to web servers; Wikipedia asks for one
  timeout_seconds: 10
  cache_days: 7                 # how long pages and verdicts are kept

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
  genre: ""                     # what the articles are, as in local news (models only)
  audience: ""                  # who reads them (models only)
  # categories:                 # your own rubric, with the most that each category can cost
  #   hard_tells: 40
  #   balance: {cap: 30, description: One side of a dispute is left out.}
  # hard_fails:                 # flaws that make the score 0
  #   libel: A damaging claim about a named person, with no source.
  # checklist: rubric.json      # or a weighted checklist, in place of `categories`

# House checks, decided in code. Each is off until it is set, here or under `checks:` in an
# article's front matter. `copydesk init --preset news|brief|blog` starts you with a set.
checks:
  sections: []                  # headings that must be there, with something under them
  min_words: null
  max_words: null
  citations_per_120_words: null # the fewest; each must point at a listed source
  cite_figures: false           # true: a sentence with a figure needs a citation
  min_sources: null             # distinct sources, listed or linked
  key_facts: []                 # facts and names; missing ones cost points, but cannot fail it
  forbidden: []                 # statements that make the score 0

# The limits on one article.
loop:
  max_rounds: 6
  max_cost_usd: 2.00
  max_tokens: 1000000           # this limit binds where a model's price is unknown
  max_changed: 0.5              # the share of the words that may change
  strict_guards: false          # true: a model may never touch a negation, hedge or qualifier

# Which files in a folder are articles. A site's templates and built pages are not.
articles:
  include: []                   # articles all the same, as in ["pages/*.html"]
  exclude: []                   # never articles, as in [archive, CHANGELOG.md]

# A .docx comes back with each edit as a tracked change, and each open finding as a comment.
word:
  clean_copy: false             # true: deliver it with the edits accepted, and no comments

# Other policy for some paths. Later entries win; `copydesk doctor PATH` shows what applies.
# overrides:
#   - paths: [articles/opinion]
#     tells: {pass: 0.85, disable: [dash]}
#     checks: {max_words: 900}

# The scheduled batch.
nightly:
  folder: articles
  concurrency: null             # articles at once: by default 4, or with no model, one for each core
  max_calls: 16                 # model calls at once, across all workers
  max_cost_usd: 50.00           # for the whole night; what it leaves out is tried next time
  max_tokens: 25000000
  cron: "0 2 * * *"
  timezone: UTC
  notify: null                  # a Prefect notification block, as in slack-webhook/editors
  keep_days: null               # each night ends with `copydesk prune`, for runs older than this
  batches: false                # true: Anthropic's Message Batches, at half price but hours slower
                                # Batches are outside Zero Data Retention: not for embargoed drafts
  poll_seconds: 60              # the wait between looks at a message batch
  deadline_hours: 6             # from the night's start; then it stops waiting for batches
  at_deadline: direct           # cancel and finish at full price, or `leave` for the next night

# A WordPress site. `copydesk run wp:123` takes one post, and a night those pending review.
# wordpress:
#   url: https://example.org
#   user: copydesk              # an Editor's account of its own is best
#   password_env: WP_PASSWORD   # the variable that holds its application password
#   statuses: [pending]
#   deliver: autosave           # offer the text in WordPress's editor; `save` writes it to the post
#   tags: true                  # tag each post with its outcome, as in copydesk-passed

# Where model calls go, and which model plays each role.
providers:
  anthropic: {api: anthropic, key_env: ANTHROPIC_API_KEY, base_url: null}
  # anthropic: {effort: low, workspace_id: wrkspc_01AbC}   # both are optional
  # ollama: {api: openai, base_url: "http://localhost:11434/v1"}    # no key_env, so no key is sent
models:
  judge: anthropic/claude-sonnet-5-6    # or a list, to spread a panel's runs over several models
  # fixer: anthropic/claude-opus-5-6    # also meaning, tells, facts, images; else the judge's

# Dollars for a million tokens. Current Claude models are built in; any other's cost is unknown.
# prices:
#   anthropic/claude-sonnet-5-6: {input: 2, output: 10}
