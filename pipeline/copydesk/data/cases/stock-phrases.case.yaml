version: 1
about: Stock phrases that the rules can cut without a model.
flaws:
  - quote: In today's fast-paced world
  - quote: It's worth noting that
  - quote: delve into
  - quote: It is important to note that
facts: [every 30 minutes, bicycles are still not carried]
max_rounds: 2
max_tokens: 40000
