# The stock lines of appeals, staff memos, editorials, tributes and pep talks.

- id: rallying-cry
  category: hard_tells
  points: 3.5
  why: A line from any appeal or editorial, which stirs and says nothing.
  fix: Say who should do what, by when.
  patterns:
    - (make|makes|making) an? (real|lasting|meaningful|tangible) (difference|impact)
    - "{all_of_us} (can(not|'t)|can no longer) afford (to (wait|ignore|look|get)|not to)"
  examples:
    match: [Your gift makes a real difference.]
    no_match: ["Together, the grants came to £9,000.", We can't do it on Fridays.]

- id: memo-cliche
  category: voice
  points: 3.5
  why: A manager's phrase, which cushions the news and adds none.
  fix: Say what happened, and what it means for the reader.
  patterns:
    - (the|our) next (phase|stage|chapter) of (our |its )?(growth|journey|evolution)
    - take a moment to (reflect|celebrate|acknowledge|recogni[sz]e|appreciate|pause|breathe)|how far (we|you|i)('ve| have) come
    - (a )?(range|mix|whirlwind) of emotions|(our|your|its) (greatest|biggest|most (valuable|important)) (asset|strength)
    - (from )?reactive {words}to proactive
    - (long-term|sustainable) (success|value creation)
    - (foster|build|creat|cultivat)(e|e?s|ing)? a culture (of|where)
    - (stronger|better|more \w+) than ever before|(incredible|amazing|wild) (journey|ride)
  examples:
    match: [Our drivers are our greatest asset.]
    no_match: [The barn is the farm's only asset., Press it lightly.]

- id: pep-talk
  category: hard_tells
  points: 3
  why: Encouragement that would suit any task, in place of advice on this one.
  fix: Cut it, or give the step that it stands for.
  patterns:
    - practice makes (perfect|progress)
    - ^(start small|keep it simple|be patient|stay consistent|trust the process|be consistent|embrace the \w+|enjoy the (process|journey|ride))(?=[.,]| and)
    - (surprisingly|deceptively|refreshingly|embarrassingly) (simple|easy|straightforward)
    - ^if you('ve| have) ever {gap}, you (already )?know
    - (?<=is |was |'s |found |became |about )(so much |far )?more than {phrase}\. {pronoun}('s|'re| {be}| found| became) (an?|about|hope)(?=[ .])
  examples:
    match: [The wiring is surprisingly simple.]
    no_match: [The pump runs night and day., The root runs deeper than the tray.]

- id: eulogy
  category: hard_tells
  points: 3.5
  holds_names: true
  why: It sums up in praise that would fit any other subject.
  fix: Give the deed, the record or the name of whoever said so.
  patterns:
    - '{renown} (\w+ )?(lives on|endures|will (live on|endure|be (felt|remembered))|continues? to (inspire|resonate|shape|influence|be felt)|extends? (far |well )?beyond)'
    - |-
      inspir{e} (countless|generations|(a |the )?(new|next|future) generations?)|
      touch{s} (the lives|countless|so many)|leaves? behind a legacy
    - (earn{s}|secur{e}|ensur{e}) (him|her|them|it|{their}) (an? )?(\w+ )?place (in (the )?(\w+ )?(history|annals|hearts)|among)
    - (showcas{e}|demonstrat{e}|highlight{s}|display{s}) (his|her|their) (\w+ )?(versatility|range|prowess|talents?|artistry|ability to)
    - |-
      (from|despite) (\w+ )?humble beginnings|larger[- ]than[- ]life|tireless (advocate|champion|efforts?|work)|
      pillar of (the|our|her|his) community
    - carv{e} out (an?|{their}) (\w+ )?(niche|path|place|space)|(left|leaves?|leaving) an? (\w+ )?(mark|imprint|legacy) (on|in|that)
  examples:
    match: [Her legacy lives on in the school., The role showcased his versatility.]
    no_match: [The legacy was £400., She lives on a barge.]

- id: source-talk
  category: sourcing
  points: 2.75
  weak: true
  why: It talks about its sources, or their gaps, without naming one.
  fix: Name the source and give the fact, or leave the point out.
  patterns:
    - (contemporary|contemporaneous|local|press|secondary|available|published|archival|later) (accounts|sources|coverage|reporting|summaries|listings)
    - |-
      (not|n't|never) (been )?(\w+ly )(documented|disclosed|detailed|specified|publici[sz]ed|catalogu?ed|cited)|
      publicly (available|accessible) (sources|records|information|archives)
    - (sources|accounts|reports|analyses|assessments|reviews|coverage|commentary) (\w+ly )?(indicates?|suggests?|describes?|emphasi[sz]e[sd]?|highlight(s|ed)?|confirm(s|ed)?|characteri[sz]e[sd]?|frame[sd]?)
    - (is|are|was|were|been) (frequently|often|repeatedly|consistently|commonly|widely) (cited|noted|highlighted|referenced|praised|characteri[sz]ed|framed)
    - (covered|featured|profiled|documented) (in|by) (\w+ )?(national|regional|major|multiple|numerous|various) (\w+ )?(media|outlets|publications|press)
  examples:
    match: [Contemporary accounts describe a crowd.]
    no_match: [The Courier reported a crowd of 400.]
