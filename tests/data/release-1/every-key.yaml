# Sets every policy key of the release. Nothing here is ever called or fetched.
engine: rules
providers:
  local:
    api: openai
    key_env: COPYDESK_TEST_KEY
    base_url: http://models.invalid/v1
    timeout_seconds: 60
    max_output_tokens: 2000
models:
  judge: [local/large, local/small]
  fixer: local/large
  tells: local/small
  facts: local/small
  images: local/small
prices:
  local/large: {input: 1, output: 5, cache_read: 0.1, cache_write: 1.25, search: 0.02}
tells:
  pass: 0.85
  voice_guide: Short sentences.
  allow: [robust]
  disable: [triad]
  rules:
    - id: reach-out
      category: voice
      points: 3
      why: We say what people do.
      fix: Say how to get in touch.
      weak: false
      human_rate: 0
      phrases: [reach out to]
      patterns: ["touch base with"]
      replacement: contact
      examples:
        match: [Reach out to the clerk.]
        no_match: [She reached out a hand.]
        fixed: {Reach out to the clerk.: Contact the clerk.}
facts:
  required: true
  verifier: rules
  nli_model: some/model
  search: searxng
  search_url: http://search.invalid
  max_searches: 3
  fetch: false
  allow_hosts: [wiki.invalid]
  ignore_hosts: [news.invalid]
  timeout_seconds: 5
  cache_days: 1
images:
  style: Flat colour.
  site_root: static
  any_style: ["screenshots/*"]
  max_megabytes: 5
  max_megapixels: 20
judge:
  pass: 0.85
  runs: 3
  halt_on_unquoted: any
  categories:
    hard_tells: 40
    balance: {cap: 30, description: One side of a dispute is left out.}
  hard_fails:
    libel: A damaging claim with no source.
  checklist: null  # it cannot be set together with categories
checks:
  sections: [Summary]
  min_words: 10
  max_words: 1000
  citations_per_120_words: 1
  cite_figures: true
  min_sources: 1
  key_facts: [Ines Okafor]
  forbidden: [guaranteed returns]
loop:
  max_rounds: 3
  max_cost_usd: 1
  max_tokens: 100000
  max_changed: 0.25
nightly:
  folder: posts
  concurrency: 2
  max_calls: 8
  max_cost_usd: 10
  max_tokens: 1000000
  cron: "30 3 * * *"
  timezone: UTC
  notify: slack-webhook/editors
