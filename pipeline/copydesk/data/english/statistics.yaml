# Survey-style statistics, and ways to say where they come from. english/lists.py explains the keys.

shares:
  about: A part of a whole.
  patterns:
    - (?:\d+(?:\.\d+)? ?%|(?:\d+(?:\.\d+)?|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|{figures.small}) per ?cent\b)(?! off\b)
    - '(?:\d+|{figures.small}) (?:in|out of)(?: every)? (?:\d+|{figures.small})'
    - (?:two|three)[ -](?:thirds|quarters)
    - '(?:half|(?:a|one)[ -](?:third|quarter|fifth))(?= of(?: [\w''-]+){1,3} {opinions}\b)'
  finds: [73% of buyers, nine out of ten, Half of our readers agree.]
  ignores: [Get 20% off., Half of the roof fell.]

opinions:
  about: What people do in answer to a survey.
  words: say said believe prefer report agree feel want think admit recommend plan expect

people:
  about: Who is surveyed.
  words: >-
    people adults americans britons businesses buyers children commuters companies consumers
    customers developers drivers employees employers executives families farmers firms households
    leaders managers marketers men millennials organisations organizations owners parents patients
    professionals readers residents respondents shoppers students teachers teenagers teens
    travelers travellers users viewers visitors voters women workers

of-people:
  about: What follows a share that comes from a survey.
  patterns:
    - (?:[ ]of)?(?:[ ][\w'-]+){0,3}? {people}
    - (?:[ ]of(?:[ ][\w'-]+){1,3}| \w+s) {opinions}
  finds: [73% of online shoppers, 40% of cooks agree]
  ignores: [73% of the roof]

studies:
  about: Where a statistic comes from.
  words: survey poll polling study report census analysis research data figures

bodies:
  about: Sources that are clear enough without a name.
  words: charity city company council department government ministry police regulator union

name:
  about: A capitalised word that is not a day or a month.
  case: exact
  patterns: ['(?!(?:\w+day|{dates.month-names})\b)[A-Z][\w&''-]*']
  finds: [Ipsos]
  ignores: [Monday, March]

nobody:
  about: Capitalised words that name no source.
  case: exact
  patterns: ['(?:Stud|Research|Expert|Survey|Poll|Data|Stat|Report|Analyst|Scien|Some|Many|Most|They)\w*']
  finds: [Researchers]

named-sources:
  about: Ways to name the source of a statistic.
  case: exact
  patterns:
    - (?:[Aa]ccording to|[Ss]ource:|(?:commissioned|conducted|published|run) by) (?:[\w'-]+ ){0,4}[A-Z]\w*
    - (?i:{studies})s?,? (?:[\w-]+ ){0,3}(?:by|from) (?:the )?{name}
    - '{studies}s? (?:[\w-]+ ){0,3}in (?:the )?{name}'
    - (?i:{studies})s? (?:by|from) the {bodies}|the (?:\d+ )?census|per [A-Z]\w*
    - (?<=[\w,] )(?![A-Z] ){name} (?:[\w'-]+ ){0,2}{studies}
    - (?:[Oo]ur|(?!(?i:it|today|year)'s)\w+'s) (?:[\w-]+ ){0,3}{studies}\w*
    - (?!{nobody}|It\b|[A-Z] ){name} (?:found|reports?|reported|estimate[sd])
    - '[Ww]e (?:asked|surveyed|polled|counted|measured)'
    - \([A-Z][^()]{0,60}\d{4}[^()]{0,12}\)|\([A-Z][\w& ]{2,40}\)\.|\[\d+\]
  finds: [According to Ipsos, a survey by the council, Gallup found that, We asked 200 readers.]
  ignores: [Studies found that, a survey in March]

speakers:
  about: A named person or body that gives the statistic.
  case: exact
  patterns: ['(?!{nobody})[A-Z][\w&-]+ (?:says|said)', '(?:says|said) [A-Z]\w*']
  finds: [Okafor says so.]
  ignores: [Research says so.]

own-survey:
  about: Signs that the article reports a survey of its own.
  case: exact
  patterns:
    - (?:[Oo]ur|[Ww]e (?:ran|held|launched|conducted)) (?:[\w-]+ ){0,5}(?:[Ss]urvey|poll)
    - (?:took|completed?|filled (?:in|out)|responded to) the survey
    - \A\n?.{0,80}\b[Ss]urvey (?:\d{4} )?[Rr]esults
  finds: [We ran a reader survey., Survey 2024 Results]
  ignores: [A survey found damp.]
