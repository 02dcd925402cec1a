# House checks, from the `news` preset: a short report that names its sources. These values are
# not the defaults. An article can override any of them under `checks:` in its front matter.
checks:
  sections: []                  # headings that must be there, with something under them
  min_words: 100
  max_words: 1000
  citations_per_120_words: null # off: news attributes in the sentence, and seldom cites
  cite_figures: false           # true: a sentence with a figure needs a citation
  min_sources: 1                # list notes and links under `sources:`; 2 is a two-source rule
  key_facts: []                 # facts and names; best set for each article in its front matter
  forbidden:                    # statements that make the score 0
    - not for publication
    - check before publishing
    - you won't believe
