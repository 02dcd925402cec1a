# Words that make a sentence worth checking against sources. english/lists.py explains the keys.

citations:
  about: Ways to cite somebody's finding.
  patterns:
    - according to|et al|doi:|\([A-Z][\w-]+,? \d{4}\)
    - '{studies}\b[^.]{0,60}?\b(?:found|finds?|show(?:s|ed)?|concluded?s?|said|says?|suggests?)'
  finds: [A survey of tenants found damp., 'It leaks (Okafor, 2019).']
  ignores: [The report is long. It says little.]

studies:
  about: What a finding comes from.
  words: study studies survey surveys report reports paper papers research trial trials poll polls audit

speaking:
  about: Words that mark a quotation as somebody's speech.
  case: exact
  words: >-
    said says told tells wrote writes added asked replied recalls recalled warned explains explained
    described admitted insisted argued state states stated reads words
  patterns: [put it, according to, '(?:called|calls|branded) (?:it|them|him|her|the)']
  finds: [She called it "a mess".]
  ignores: [It is called "Wren".]

proportions:
  about: Quantities that are given without a figure.
  patterns:
    - (?:one|two|three|four|nine) (?:in|out of) (?:three|four|five|ten)
    - "(?:half|(?:a|one|two|three)[ -](?:third|quarter|fifth)s?) of (?:the |all |its )?\
      (?:people|staff|children|\\w+[^\\Wsu]s)"
    - (?:doubled|tripled|trebled|halved)(?! as| down)
  finds: [Four in five agreed., Half of the residents objected., Visits doubled.]
  ignores: [It was half of the fun., It doubled as a shop.]

own-parts:
  about: What an article counts about itself, as in "two reasons" or "5 tips".
  words: reason thing way step question tip lesson example

now:
  about: Words that give a figure as it stands today.
  words: now nowadays today current currently present presently latest
  patterns:
    - so far|to date|these days|at the moment|this (?:year|season|month|week)
    - ha(?:s|ve) (?:since )?(?:risen|grown|fallen|dropped|climbed|reached)
  finds: [The fare has since risen to £3.]
  ignores: [The fare rose in 2019.]

groups:
  about: A source's heading that confines what follows to some group.
  patterns:
    - '(?:in|among) (?!numbers|figures|pictures)(?:[\w-]+ )?(?:\w+[^\Ws]s|mice|men|women|children)$'
    - excluding .+
  finds: [Results in mice, Among older patients, Prices excluding tax]
  ignores: [The year in numbers, In brief]
