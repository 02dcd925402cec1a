# Words for times. english/lists.py explains the keys.

month-names:
  about: The months, in order.
  words: January February March April May June July August September October November December

months:
  about: A month, in full or cut short. "May" and "March" need their capital.
  patterns:
    - (?-i:{month-names}|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)
    - january|february|april|june|july|september|october|november|december
  finds: [in May, 5 Sept.]
  ignores: [They may march.]

weekdays:
  about: The days of the week.
  words: monday tuesday wednesday thursday friday saturday sunday

periods:
  about: Lengths of time.
  patterns: ['(?:second|minute|hour|day|week|fortnight|month|year|decade|centur(?:y|ie))s?']
  finds: [for weeks]
  ignores: [weak]

parts:
  about: Parts of a day, a week or a year that name a time only after a word such as "last".
  words: morning afternoon evening night weekend quarter spring fall march may

named:
  about: Words that name a time by themselves.
  words: summer autumn winter
  patterns: ['{weekdays}s?', '{months}']
  finds: [on Mondays]
  ignores: [a spring]

times:
  about: Times that are given in words alone.
  words: >-
    today tonight tomorrow yesterday ago noon midnight hourly daily weekly monthly quarterly yearly
    annual annually
  patterns:
    - (?:last|next|this|every|each|early|late|mid)(?=[ -]{named}\b)
    - (?:last|next|this|every|each|early|late|mid)[ -](?:{parts}|{periods})
    - (?:early|late|mid)(?=[ -]\d)
    - '{named}|fortnights?'
    - (?:(?<=in )|(?<=in the ))spring
  same: [yearly annual annually]
  finds: [It opens next week., Monday is the day., It began in the spring.]
  ignores: [The last bus left., The spring broke.]
