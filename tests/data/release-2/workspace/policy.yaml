tells:
  rules:
  - fix: Say it plainly.
    id: house-leave
    phrases:
    - alight from
    points: 4
    replacement: leave
    why: Not our word.
  - fix: Say it plainly.
    id: house-jargon
    phrases:
    - water taxi
    points: 20
    why: Not our word.
