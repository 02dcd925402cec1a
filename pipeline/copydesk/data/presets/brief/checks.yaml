# House checks, from the `brief` preset: a research brief that cites every figure. These values
# are not the defaults. An article can override any of them under `checks:` in its front matter.
checks:
  sections: [Summary, Findings, Risks]  # each needs more under it than "no evidence was found"
  min_words: 100
  max_words: 1500
  citations_per_120_words: 1    # links, footnotes or [1]; each must point at a listed source
  cite_figures: true            # a sentence with a figure needs a citation
  min_sources: 2                # distinct sources, listed or linked
  key_facts: []                 # facts and names; best set for each brief in its front matter
  forbidden:                    # statements that make the score 0
    - guaranteed returns
    - risk-free
    - cannot fail
