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

openers:
  about: Words that open a sentence and add nothing to it.
  patterns:
    - it(?:'s| is) (?:also )?(?:worth \w+ing|\w+ to (?:note|remember)) that
    - (?:if|say what) you\b[^,]*,(?:\ note that)?
  finds: [It's worth noting that it is new., 'If you go, note that it is small.']
  ignores: [It is worth £4.]

reports:
  about: Verbs with which a source vouches for a claim.
  words: said says reported reports confirmed announced show shows showed found finds notes noted

credits:
  about: The part of a sentence that says who vouches for the rest.
  patterns:
    - '\Aaccording to [^,\d]+,'
    - ', (?:according to [^,\d]+|[^,\d]{3,40} {reports})(?=\.?\Z)'
    - '\A(?:[^\s,\d]+ ){0,4}[^\s,\d]+(?:, [^,\d]{3,40},)? {reports}(?: that\b|(?= the | its? ))'
    - '\A(?:[^\s,\d]+ ){0,4}[^\s,\d]+(?:, [^,\d]{3,40},)? sa(?:id|ys)(?= [\d$£€])'
    - '\((?-i:[A-Z])[^()\d]{1,60},? (?:1[89]|20)\d\d[a-z]?(?:[,:] ?(?:pp?\. ?)?[\d–-]+)?\)'
  finds: ['It leaks, according to Ofwat.', Police said that he fled., 'It leaks (Marr et al., 2021).']
  ignores: [It leaks (since 2021)., She said no.]

conditions:
  about: Words that make what was said depend on something.
  words: if unless provided providing assuming except until
  patterns: [only (?:when|after|once), (?:as|so) long as, subject to]
  finds: [We will close only if it fails.]
  ignores: [We will close it.]
