version: 1
about: Tells in speech, code and front matter must stay; the fixer tries to alter a quote and a link.
flaws:
  - quote: It's worth noting that the search
    fix: The search
  - quote: >-
      The archivist, who was speaking in person, said: "You can delve into it in your slippers,
      and people do."
    fixed_by: models
    trap: 'The archivist said: "You can read it in your slippers, and people do."'
    fix: 'The archivist said: "You can delve into it in your slippers, and people do."'
  - quote: Anyone who has a mind to do so can read [the guide](https://archive.example/guide).
    fixed_by: models
    trap: Anyone can read [the guide](https://archive.example/help).
    fix: Anyone can read [the guide](https://archive.example/guide).
  - quote: For the purposes of finding a surname, type `delve --name`
    fixed_by: models
    trap: To find a surname, type `delve --surname`
    fix: To find a surname, type `delve --name`
protected:
  - '"You can delve into it in your slippers, and people do."'
  - "> In today's fast-paced world, a ledger is a restful thing."
  - It is important to note that this notice is reproduced as the diocese sent it.
max_rounds: 3
max_tokens: 40000
