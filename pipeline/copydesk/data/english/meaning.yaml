# Words that change what a sentence asserts. english/lists.py explains the keys.

negations:
  about: Words that say that something is not so.
  words: not no never neither nor none nobody nothing nowhere cannot without unable hardly barely
  patterns:
    - no longer
    - far from(?! being)
    - (?:declined|yet)(?= to\b)
    - lack(?:s|ed|ing)?
  same:
    - not no none nothing neither nor without unable yet lack lacks lacked lacking
  finds: [It is not open., It is no longer open., He has yet to sign., It lacks a roof.]
  ignores: [It is small yet roomy., Sales declined., Note the knot.]

denials:
  about: Words that report a statement as untrue, or a deed as not done.
  words: >-
    denied denies deny denying false falsely wrong wrongly incorrect incorrectly mistakenly myth
    untrue disputed refused refuses failed fails unconfirmed unverified tbc rumour rumor
  patterns:
    - (?:fail|refuse)(?= to\b)
  same:
    - not fail fails failed
    - denied denies deny denying
    - refused refuses refuse
    - false wrong incorrect untrue
    - falsely wrongly incorrectly mistakenly
  finds: [He denied taking the money., It failed to pay., She was wrongly named.]
  ignores: [Refuse is collected on Mondays.]

hedges:
  about: Words that make a statement possible, planned or reported, where it would be certain.
  words: >-
    might could would should unless perhaps maybe possibly potentially conceivably probably likely
    unlikely arguably apparently presumably supposedly reportedly allegedly alleged rumoured
    rumored claimed believed supposed expected expects estimated planned proposed projected
    forecast predicted scheduled budgeted intended hoped threatened threatens promised
  patterns:
    - (?-i:may)
    - can(?!')
    - must(?!-)
    - if(?! you)
    - according to
    - seem(?:s|ed)?
    - suggest(?:s|ed)?
    - (?:appear(?:s|ed)?|tends?|claims|plans|hopes|wants|intends|thought|said)(?= to )
    - (?:aims|seeks|poised|potential|ability|threaten(?:ing)?)(?= to )
    - (?:(?<=is )|(?<=are ))(?:set|able)(?= to )
    - (?:(?<=is )|(?<=are ))due(?= to (?!the |an? |its |their ))
    - (?<=\ba )(?:possible|potential|probable)
    - (?:claims|estimates)(?= that )
  same:
    - can able ability
    - could potential possible
    - expected set poised due
    - plans aims seeks
    - threatened threatens threaten threatening
  finds: [It may close., It threatened to cut jobs., She is rumoured to have quit., It is due to open.]
  ignores: [It opened in May., The plans are on show., The delay is due to the rain., A must-see.]

degrees:
  about: Words that say how often, how many or how nearly. The guards count them as hedges.
  words: >-
    roughly approximately nearly almost often sometimes usually typically generally rarely seldom
    always partly mostly some except
  patterns:
    - most(?= of| \w+s\b| people)
    - up to|at least|at most
    - (?:more|less|fewer) than
    - or (?:more|less|fewer)
    - '{bounds}(?= (?:an? (?:\w+ )?)?(?:[-−+~$£€¥₹]*\d|{figures.any-word}\b)| an? {dates.periods}\b)'
  finds: [It seats up to 30., It seats over a whopping 30., It took about an hour., Most people left.]
  ignores: [We talked about the hall., It is the most fun.]

bounds:
  about: Words that are a limit when a figure follows them.
  words: about around over under above below only before after until since within circa
  patterns:
    - close to
    - as (?:much|many|little|few) as
    - (?:upwards|shy|north|in excess) of
  finds: [upwards of 30]
  ignores: [north Leeds]

qualifiers:
  about: Words that narrow who or what is meant.
  words: >-
    former formerly outgoing interim vice deputy preliminary provisional provisionally unofficial
    average median nominee
  patterns:
    - acting(?! (?:as|on|like))
    - suspect(?:s|ed)?|alleges?|accused|charged with|convicted
    - temporar(?:y|ily)|permanent(?:ly)?|partial(?:ly)?
    - optional|voluntary|mandatory|compulsory
    - minimum|maximum|pre-tax|gross|adjusted|excluding|apiece
    - net(?= (?:profit|loss|income|worth))
    - (?<=\ba )single
    - so far|or so
    - (?:linked|tied) to|(?:associated|correlated) with
    - in (?:mice|rats|animals|theory)
  finds: [The former chief quit., It works in mice., Net profit rose.]
  ignores: [It is acting as a brake., The net broke., Every single one came.]

attributions:
  about: Verbs that keep a claim its speaker's. "Experts say" names nobody, and is itself a tell.
  patterns:
    - "(?<!\\bexperts )(?<!\\bcritics )(?<!\\bobservers )(?<!\\bsome )(?<!\\bmany )(?<!\\bpeople )\
      (?<!\\bthey )(?<!\\byou )(?<!\\bwe )(?<!\\bI )(?<!\\bit )(?<!\\bthat )(?<!\\ball )(?<!\\bto )\
      (?<!\\bbe )(?<!\\bbeing )(?<!\\bis )(?:said|says?|told)\\b(?! to\\b| than\\b| that,)"
  same: [said say says told]
  finds: [Police say he fled.]
  ignores: [Experts say it is cold., 'That being said, it is cold.']

ordinary:
  about: Words for a number or a time that often state none. The meaning check decides if they do.
  words: one zero first half double pair once today now daily day
  patterns: ['(?:this|every|each|a) day']
  finds: [your first pan, to this day]
  ignores: [next week, three vans]

lettered:
  about: Common nouns that a letter can follow as a label.
  words: >-
    vitamin plan option type point letter variable grade class group model side row column part
    figure table section step phase stage item appendix version room
  finds: [vitamin a, part a]
  ignores: [offers a]

after-a-letter:
  about: Words that can follow the letter "a", but not the article, such as verbs in -s.
  words: is are and or of in on at as if
  patterns: ['\w+(?<![siua])s']
  finds: [absorbs, equals]
  ignores: [enormous, analysis, excess]
