# Words that make the keyless fact-check hand a sentence to a person, or rank it higher.
# None of them alone confirms a sentence or calls it wrong. english/lists.py explains the keys.

citing:
  about: Words that make a sentence's link its source, and not just a link.
  words: study survey report paper research trial poll audit source sources
  patterns: [according to]
  finds: ['It leaks, according to Ofwat.']
  ignores: [Ofwat visited.]

pronouns:
  about: Words whose meaning depends on the sentence before.
  words: >-
    he him his she her hers it its they them their theirs this these those we us our me my
    former latter
  patterns: ['\A\W*(?:that|there(?! (?:is|are|was|were|will|has|have)\b)|then|both|such|so|otherwise)', '(?-i:I)',
    '\A\W*the (?:man|woman|boy|girl|pair|couple|suspect|victim|company|firm|group|other|same|rest)']
  finds: [He is 78., That cost £4m., The firm lost £4m.]
  ignores: [The clerk said that fares rose., There are 9 berths.]

now:
  about: Words that give something as it stands on the day of writing.
  words: now nowadays today yesterday tomorrow current currently presently latest
  patterns:
    - so far|to date|these days|at the moment|(?:this|last|next) (?:year|season|month|week)
  finds: [The fare is now £3.]
  ignores: [The fare rose in 2019.]

cautions:
  about: Words with which a source may take back, or cast doubt on, the sentences near them.
  words: >-
    withdrawn retracted superseded outdated obsolete incorrect inaccurate wrong wrongly untrue false
    falsely myth myths hoax mistake mistaken mistakenly typo error correction corrections corrected
    erratum errata ignore disregard unconfirmed unverified provisional tbc tbd disputed disputes
    denied denies allege alleges alleged allegation allegations rumour rumours rumor rumors sorry
    debunked joking kidding misread misheard acquitted claims claimed
  patterns:
    - '(?:not|n[''’]t|never|no longer|none of \w+ (?:is|was)) (?:true|correct|right|so|the case|happen(?:ed)?)'
    - '(?:do not|don[''’]t) (?:use|quote|publish|cite)|out of date|(?:scratch|strike|make) that'
    - '(?:correct|right|real|actual|revised) (?:figure|number|total|amount|date)|should (?:have )?read'
    - '(?:to be|not(?: yet)?) (?:confirmed|checked|verified)|not sure|double-check'
    - '\A\W*(?:no(?=[,.!]| wait)|wait|actually|suppose|imagine|what if|check|verify|updated?|edit)'
  finds: [Scratch that., 'No wait, 4.2.', That is not true.]
  ignores: [No dogs., The fare is £3.]

notices:
  about: A notice that may take back any part of its source, however far away.
  patterns:
    - '\A\W*(?:corrections?|errat(?:um|a)|corrigendum|retracted|withdrawn|superseded|update(?=[:,]))(?:\W*\Z|[^:.]{0,30}(?::| [-–—] ))'
    - '\Astatus: (?:withdrawn|retracted|superseded|obsolete)'
    - '(?:this|that|the)(?: \S+){1,3} (?:is|was|has been)(?: since| now| later)? (?:withdrawn|retracted|superseded)'
    - '(?:figures?|numbers?|totals?|above) (?:is|was|are|were) (?:wrong|incorrect)|(?:ignore|disregard) (?:the|everything)'
    - '(?:correct|real|actual|revised) (?:figure|number|total|amount|date) (?:is|was)'
  finds: [This report has been retracted., 'Correction: it was £4m.']
  ignores: [Corrections are welcome.]

comments:
  about: How a sentence opens that comments on, narrows or attributes the one before it.
  patterns:
    - '\A(?:(?:that|this) (?:is|was|has|had|turned|proved)|that[''’]s|only|unless|except)'
    - '\A(?:but|however|yet|or|so|(?:al)?though|in fact|\w+(?=[.!?]\Z))'
    - '\A(?:\(|[—–] ?|-- ?)\w+|\A[^\w.]+\Z'
  finds: [But only for members., (That was a guess.), — a caller]
  ignores: [The only ferry sank.]

kinds:
  about: Kinds of document. A sentence is not confirmed under any other title that the article lacks.
  words: >-
    note notes report minutes statement release summary briefing background research source facts
    factsheet interview transcript visit meeting results accounts data news update contents
    introduction overview
  finds: [Harbour notes, Site visit]
  ignores: [April Fools]

framing:
  about: Words in a heading or a lead-in under which a sentence or a figure may not be a plain fact.
  words: >-
    old previous earlier draft forecast forecasts projection projections projected proposal
    proposals proposed target targets estimate estimates example examples hypothetical scenario
    scenarios option options rejected misconception misconceptions lies questions check todo claims says said according fiction satire if among excluding only mice thousand
    thousands million millions billion billions
  patterns:
    - '{cautions}'
    - '\Ato do'
    - '(?:last|next) (?:year|season|quarter|month|week)|\A(?:19|20)\d\d\Z'
    - 'in (?:children|adults|men|women|patients|animals)'
    - "['’£$€]000s?|[£$€](?:m|bn|k)"
  finds: [Last year's report, All figures in £m]
  ignores: [Harbour works]

hedges:
  about: Words that make a statement possible, planned, reported or conditional.
  words: >-
    might could would if unless perhaps possibly probably likely apparently supposedly reportedly
    allegedly allege alleges alleged accused suspected suspicion rumoured rumored claim claims
    claimed believe believes believed thinks expected expects expect estimated estimate estimates planned plans proposed
    projected forecast predicted hopes aims intends considering suggests provided denies denied
  patterns: ['(?-i:may)', up to, '(?:due|set) to', '(?:associated|linked) (?:with|to)', subject to]
  finds: [It may close., Police allege that he fled.]
  ignores: [It opened in May.]
