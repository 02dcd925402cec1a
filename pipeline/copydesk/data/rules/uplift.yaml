# The stock lines of appeals, staff memos, editorials, tributes and pep talks.

- id: rallying-cry
  category: hard_tells
  points: 3.5
  filler: true
  why: A line from any appeal or editorial, which stirs and says nothing.
  fix: Say who should do what, by when.
  patterns:
    - ^(and |because )?together,? we (can|will|'ll) (\w+ )?(build|create|make|change|ensure|shape|end|achieve|give)|^(because )?when we (come|stand) together
    - (?<=we )(can't|cannot|couldn't) do (it|this) (alone|without you)|none of (this|it) (would|could) (be|have been) possible without
    - ^(will you|please) (stand|join) (with )?us(?=\?| in )|^join (us in \w+ing|the (movement|revolution))|(supporters|people|donors|readers) like you(?=[.,])
    - (make|makes|making) an? (real|lasting|meaningful|tangible) (difference|impact)|(chang|transform)(e|es|ing) lives
    - ^(every|no) (child|family|person|one|student|patient|worker|animal) (deserves|should (ever )?have to)|^everyone deserves
    - for (far )?too many (\w+ )?(families|people|children|of us)(?=,)|(didn't|don't|not) know(ing)? where to turn|no one is left behind
    - ^behind (the|these|every|each) (statistics?|numbers?|figures?|headlines?) (is|are|lies?)|story is (just one of|not unique|far from unique|all too)
    - the time (to act|for \w+) (is now|is over|has (come|passed))|^now is the time (to|for)|^(it's|it is) (high |past )?time (we|to (stop|rethink|start|change))
    - "{all_of_us} (can(not|'t)|can no longer) afford (to (wait|ignore|look|get)|not to)|the (cost|price) of (inaction|doing nothing|getting (it|this) wrong)"
    - ^(we|our \w+|they) (can and must|must do better|deserve better)|^the choice is (ours|yours|clear)|^we owe it to|^enough is enough
    - (anything|everything) is possible|(build|create|imagine|shape)(ing)? an? (world|future) (where|in which)|(be|become) part of (something|the solution)
    - (is|are|was) a right, not a privilege|(necessity|right), not a luxury|^the status quo is(n't| not| no longer)|before it('s| is) too late
  suggest:
    (make|makes|making) an? \w+ (difference): \1 a \2
  examples:
    match: ["Together, we can end the wait.", The time to act is now.]
    no_match: ["Together, the grants came to £9,000.", "We can't do it on Fridays."]
    suggested:
      Each coat makes a real difference to a rough sleeper.: Each coat makes a difference to a rough sleeper.

- id: memo-cliche
  category: voice
  points: 3.5
  filler: true
  why: A manager's phrase, which cushions the news and adds none.
  fix: Say what was decided, and what it means for the reader.
  patterns:
    - ^as we (enter|embark|begin|close|turn|reflect|step|head into)|(the|our) next (phase|stage|chapter) of (our |its )?(growth|journey|evolution)
    - take a moment to (reflect|celebrate|acknowledge|recogni[sz]e|appreciate|pause|breathe)|how far (we|you|i)('ve| have) come
    - (not|n't|never) (a decision )?(we |i )?(made|make|taken?|took) ((this|it|the decision) )?lightly|^change (is never|can be|is|isn't) (easy|hard|difficult|\w+ing)
    - (a )?(range|mix|whirlwind) of emotions|(our|your|its) (greatest|biggest|most (valuable|important)) (asset|strength)
    - (break|breaks|breaking|broke) down (silos|barriers)|laser[- ]focus(ed)?|single source of truth|(from )?reactive {words}to proactive
    - (position|set)(s|ed|ing)? {words}(up )?for (\w+ |long-term )?(success|growth)|(long-term|sustainable) (success|value creation)
    - (at the (heart|core|cent(er|re)) of|drives|guides) (everything|all) (we|i|they) do|(?<=in |of )our dna|(our|my) (guiding|north) star
    - ^onwards? and upwards?|^here's to (the|a|an|another|many|what|\w+ing)|(can't|cannot) wait to see what('s next| (the future|comes|we|lies))
    - (foster|build|creat|cultivat)(e|e?s|ing)? a culture (of|where)|bring (their|your|our) (whole|full|authentic|best) sel(f|ves)
    - (stronger|better|more \w+) than ever before|from strength to strength|(incredible|amazing|wild) (journey|ride)|words (can't|cannot) (express|describe)
  suggest:
    laser[- ](focus(?:ed)?): \1
    take a moment to (\w+): \1
    (?:incredible|amazing) (journey|ride): \1
    (?:foster|cultivate)(s)? a culture of: encourage\1
    (?:long-term|sustainable) (success): \1
  examples:
    match: [Our drivers are our greatest asset., We did not take this lightly.]
    no_match: [The barn is the farm's only asset., Press it lightly.]
    suggested:
      We are laser-focused on cost.: We are focused on cost.

- id: pep-talk
  category: hard_tells
  points: 3
  filler: true
  why: Encouragement that would suit any task, in place of advice on this one.
  fix: Cut it, or give the step that it stands for.
  patterns:
    - ^(and |so )?don't be afraid to (experiment|get|mix|play|try|fail|make|think)|^(so )?why not (give|try|start|treat)|^(and )?(most importantly|above all),? (have fun|enjoy|be)
    - ^you don't (need|have) (to be an? |an? (huge|big|fancy|massive|perfect)|fancy|expensive|to (spend|overhaul|do (it all|everything)))
    - (there's|there is|there are) no (right or wrong|wrong (way|answer)|rules here|shortcuts?|secret formula|substitute for|better (time|way))
    - less is (often )?more|quality over quantity|practice makes (perfect|progress)|(every|each) (little|small) (bit|step|change|win) (counts|helps|adds)
    - ^(start small|keep it simple|be patient|stay consistent|trust the process|be consistent|embrace the \w+|enjoy the (process|journey|ride))(?=[.,]| and)
    - (?<=timing |lighting |preparation |context |presentation |mindset |location |consistency )is everything|(not|n't) rocket science|none of this is (\w+ ){0,2}(science|new|hard|glamorous|magic)
    - (?<=is |are |was |were )(like )?night and day(?=[.,])|(surprisingly|deceptively|refreshingly|embarrassingly) (simple|easy|straightforward)
    - (easy|simple|cheap|quick) to \w+,? (and|but|yet) (hard|expensive|costly|difficult|impossible) to \w+
    - (?<=problem |issue |truth |story |it )(runs|goes) (much |far )?deeper|(silent|hidden|invisible|quiet) (tax|cost|drain|enemy|epidemic|engine|toll)s? (on|of|behind)
    - (habit|practice|process|mindset|skill|choice|muscle|tool|journey|lifestyle|investment), not an? (project|event|destination|trait|talent|goal|crutch|expense|\w+ fix)
    - ^if you('ve| have) ever {gap}, you (already )?know|^(chances are|odds are),? you|^it's \d+(:\d\d)? ?[ap]\.?m\b
    - (?<=is |was |'s |found |became |about )(so much |far )?more than {phrase}\. {pronoun}('s|'re| {be}| found| became) (an?|about|hope)(?=[ .])
  suggest:
    (?:surprisingly|deceptively|refreshingly|embarrassingly) (\w+): \1
    (?:silent|invisible|quiet) (\w+ \w+): \1
  examples:
    match: ["Don't be afraid to experiment.", "Thrift is a habit, not a project."]
    no_match: [The pump runs night and day., The root runs deeper than the tray.]
    suggested:
      The wiring is surprisingly simple.: The wiring is simple.

- id: eulogy
  category: hard_tells
  points: 3.5
  holds_names: true
  why: It sums up a life or a work in praise that would fit any other.
  fix: Give the deed, the record or the name of whoever said so.
  patterns:
    - "{renown} (\\w+ )?(lives on|endures|will (live on|endure|be (felt|remembered))|continues? to (inspire|resonate|shape|influence|be felt)|extends? (far |well )?beyond)"
    - inspir{e} (countless|generations|(a |the )?(new|next|future) generations?)|touch{s} (the lives|countless|so many)|leaves? behind a legacy
    - (earn{s}|secur{e}|ensur{e}) (him|her|them|it|{their}) (an? )?(\w+ )?place (in (the )?(\w+ )?(history|annals|hearts)|among)
    - (establish{s}|position{s}) (him|her|them|it)(self|selves)? as (one of the|an? (\w+ )?(leading|major|key|prominent|rising|versatile|formidable|force))
    - (showcas{e}|demonstrat{e}|highlight{s}|display{s}) (his|her|their) (\w+ )?(versatility|range|prowess|talents?|artistry|ability to)
    - (from|despite) (\w+ )?humble beginnings|larger[- ]than[- ]life|tireless (advocate|champion|efforts?|work)|pillar of (the|our|her|his) community
    - carv{e} out (an?|{their}) (\w+ )?(niche|path|place|space)|(left|leaves?|leaving) an? (\w+ )?(mark|imprint|legacy) (on|in|that)
  suggest:
    tireless (\w+): \1
  examples:
    match: [Her legacy lives on in the school., The role showcased his versatility.]
    no_match: [The legacy was £400., She lives on a barge.]
    suggested:
      She was a tireless advocate for tenants.: She was an advocate for tenants.

- id: source-talk
  category: sourcing
  points: 2.75
  weak: true
  why: It talks about its sources, or their gaps, without naming one.
  fix: Name the source and give the fact, or leave the point out.
  patterns:
    - (contemporary|contemporaneous|local|press|secondary|available|published|archival|later) (accounts|sources|coverage|reporting|summaries|listings)
    - (not|n't|never) (been )?(\w+ly )(documented|disclosed|detailed|specified|publici[sz]ed|catalogu?ed|cited)|publicly (available|accessible) (sources|records|information|archives)
    - (details|information|data|specifics|documentation) ({word} ){0,5}(is|are|remains?) (\w+ )?(limited|scarce|sparse|scant)
    - (sources|accounts|reports|analyses|assessments|reviews|coverage|commentary) (\w+ly )?(indicates?|suggests?|describes?|emphasi[sz]e[sd]?|highlight(s|ed)?|confirm(s|ed)?|characteri[sz]e[sd]?|frame[sd]?)
    - (is|are|was|were|been) (frequently|often|repeatedly|consistently|commonly|widely) (cited|noted|highlighted|referenced|praised|characteri[sz]ed|framed)
    - (covered|featured|profiled|documented) (in|by) (\w+ )?(national|regional|major|multiple|numerous|various) (\w+ )?(media|outlets|publications|press)
    - (maintains?|keeps?) an? (\w+ )?(low profile|active (\w+ ){0,2}presence)|keeps? (his|her|their) (personal|private) life
  examples:
    match: [Details of her schooling are scarce., Contemporary accounts describe a crowd.]
    no_match: [The Courier reported a crowd of 400.]
