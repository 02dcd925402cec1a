# House checks, from the `blog` preset: free in form, with no bait and no promises. These values
# are not the defaults. An article can override any of them under `checks:` in its front matter.
checks:
  sections: []                  # headings that must be there, with something under them
  min_words: 100
  max_words: 3000
  citations_per_120_words: null # the fewest; each must point at a listed source
  cite_figures: false           # true: a sentence with a figure needs a citation
  min_sources: null             # distinct sources, listed or linked
  key_facts: []                 # facts and names; best set for each post in its front matter
  forbidden:                    # statements that make the score 0
    - you won't believe
    - one weird trick
    - guaranteed results
    - guaranteed returns
