"""What code can find in English without a model. None of it decides what a sentence means.

`numbers` and `dates` read figures, `figures` compares them, and `facts` lists a passage's for the
fixer's guards. `names`, `sentences` and `quotes` find those. `words` and `spelling` look up single
words, `lexicon` stems them, and `lists` loads the word lists, such as negations and hedges.
"""
