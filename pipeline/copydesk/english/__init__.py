"""What code can read in English without a model.

`numbers`, `dates` and `units` read figures, and `figures` compares them. `names`, `sentences` and
`quotes` find what they are named for. `lists` loads the word lists, such as negations and hedges.
On these stand `facts`, which the fixer's guards use, and `statement`, which the facts gate uses.
"""
