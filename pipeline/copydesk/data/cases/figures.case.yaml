version: 1
about: The fixer first offers a changed figure, a lost one, a new name and an invented figure.
flaws:
  - quote: The pass, when all is said and done, cost £340,000 to build.
    fixed_by: models
    trap: The pass cost £430,000 to build.
    fix: The pass cost £340,000 to build.
  - quote: Volunteers who gave up their own free time for nothing counted 61 fish
    fixed_by: models
    trap: Volunteers who worked for nothing counted the fish
    fix: Volunteers who worked for nothing counted 61 fish
  - quote: The design was the brainchild, so to speak, of Maren Holt.
    fixed_by: models
    trap: The design was by Karen Holt.
    fix: The design was by Maren Holt.
  - quote: in their veritable droves
    fixed_by: models
    trap: 200 strong
    fix: in crowds
max_rounds: 3
max_tokens: 40000
