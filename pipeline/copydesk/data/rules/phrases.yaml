# Stock phrases. They are rare enough in edited writing that most count alone.

- id: delve
  category: hard_tells
  points: 5
  why: A stock verb for looking into something.
  fix: Say what is done, such as read, test or explain.
  replace:
    "{as_a_verb}delve(?= into (more |further |greater )?detail\\b)": go
    "{as_a_verb}delve(?={deeper} into)": dig
    "{as_a_verb}delves(?={deeper} into)": digs
    delved(?={deeper} into): dug
    "(?!(?-i:Delving into (the |an? )?[A-Z]))delving(?={deeper} into)": digging
  patterns:
    - delv{e}(?! {finite}\b)
  examples:
    match: ["The deeper we delve, the odder it gets."]
    no_match: [They met at Delve Hall., Delve is a debugger.]
    fixed:
      Delve into the archive on Sunday.: Dig into the archive on Sunday.
      We integrated delve into the editor.: We integrated delve into the editor.
      Delve into Design opens on Friday.: Delve into Design opens on Friday.
      Plug delve into the editor.: Plug delve into the editor.
      His delves into the archive paid off.: His delves into the archive paid off.
      This tour delves into it. This delves into more.: This tour digs into it. This digs into more.
      The report delves into the accounts.: The report digs into the accounts.
      She has delved deeper into the accounts.: She has dug deeper into the accounts.

- id: testament
  category: hard_tells
  points: 5
  why: It declares that something matters instead of showing it.
  fix: Say what the thing shows, or who made it so.
  patterns:
    - ((stands?|stood|standing|serves?|served|serving) as )?(an?|another) ({word},? ){0,2}(?<!and |new |old )testament to
    - ({be}|stands? as|serves? as) (also )?testaments? to
    - (is|are|was|were) a (true |real )?testament to
  suggest:
    (?<=[,:—] |—)a (?:true |real )?testament to{a_virtue}: evidence of
    (?<!there |what ){unqualified}(is|stands as|serves as) a (true |real )?testament to{a_virtue}: shows
    (?<!there |what ){unqualified}(are|stand as|serve as) a (true |real )?testament to{a_virtue}: show
    (?<!there |what ){unqualified}(was|were|stood as) a (true |real )?testament to{a_virtue}: showed
  examples:
    match: [The wall is a testament to local stone.]
    no_match: [He signed his last will and testament to please her.]
    suggested:
      The queue is a testament to her skill.: The queue shows her skill.
      The results serve as a testament to their effort.: The results show their effort.

- id: tapestry
  category: hard_tells
  points: 5
  why: A stock metaphor for a mixture.
  fix: Name the things that are mixed.
  patterns:
    - (rich|vibrant|intricate|complex|colou?rful|diverse|varied|cultural|grand) (tapestry|tapestries|mosaic)
    - (tapestry|symphony|kaleidoscope|mosaic|cacophony|patchwork|labyrinth|whirlwind) of(?! (?-i:[A-Z])\w+ (is|was)\b)
  suggest:
    (?:\w+ )?(?:tapestry|symphony|kaleidoscope)(?= of {words}(cultures|traditions|flavou?rs|smells|influences|styles|ideas)\b): mix
  examples:
    match: [The market is a symphony of smells.]
    no_match: [A tapestry hangs in the hall.]
    suggested:
      The market is a symphony of smells.: The market is a mix of smells.
      It shows a rich tapestry of saints.: It shows a rich tapestry of saints.

- id: ever-evolving
  category: hard_tells
  points: 4
  why: A stock way to say that something changes.
  fix: Say what changes, or cut it.
  patterns:
    - ever[- ]evolving
    - ever-(changing|shifting)
    - (rapidly|constantly) (evolving|changing|shifting) ({word} )?(landscape|world|field|environment)
  suggest:
    ever-(?:evolving|changing){noun}(?! {words}({era}|field)\b): changing
  examples:
    match: [She runs an ever-evolving shop.]
    no_match: ["Has it ever evolved?"]
    suggested:
      She runs an ever-evolving shop.: She runs a changing shop.

- id: todays-world
  category: hard_tells
  points: 6
  why: A stock opener that could start any article.
  fix: Cut it and open with the subject.
  replace:
    # A cut could lose a contrast with the past.
    ^in today's {cliched}(,? (and )?{cliched})? (world|age|era)(?=,)(?!{about_the_era}|{in_apposition}): these days
  patterns:
    - in (today's|our|this|an?|the) {modern}{and_modern} (world|age|era|landscape)
    - today's {modern}{and_modern} ({word} )?{era}
    - ^in (today's (world|society)|an? (world|era|age) (where|defined|marked|dominated|driven|increasingly|of rapid))
    - in (today's|the) {restless}{and_modern} (world|landscape|realm|field) of|^in the world of
  suggest:
    ^in (?:today's|our|this|an?|the) {modern}{and_modern} (?:world|age|era)(?=, {subject} )(?!{about_the_era}): these days
    in (?:today's|the) {restless}{and_modern} (?:world|landscape)(?= of (?!(the|an?) )\w) of: in
    "{not_living}in today's {modern}{and_modern} (?:world|age)(?!{about_the_era})": these days
  examples:
    match: [Today's fast-paced world leaves no time.]
    no_match: ["In today's paper, the mayor replies."]
    fixed:
      In today's digital age, few people post letters.: These days, few people post letters.
      Once we wrote. In today's busy world, we text.: Once we wrote. These days, we text.
      In today's fast-paced world, though, few walk.: These days, though, few walk.
      Find your place in today's fast-paced world.: Find your place in today's fast-paced world.
      In today's digital age, as ever, few walk.: These days, as ever, few walk.
      In today's busy world, the theme of this issue, we rest.: In today's busy world, the theme of this issue, we rest.
      In today's digital world, copies are free.: In today's digital world, copies are free.
      In today's digital age, a time of noise, few walk.: In today's digital age, a time of noise, few walk.
    suggested:
      In the ever-evolving landscape of modern business, minutes count.: In modern business, minutes count.
      Few people walk in today's fast-paced world.: Few people walk these days.

- id: stock-metaphor
  category: hard_tells
  points: 3
  why: A worn metaphor that stands where a specific statement should be.
  fix: Say the literal thing.
  patterns:
    - |-
      navigat{e} ({the} )?{words}(complexit(y|ies)|challenges|intricacies|landscape|nuances|
      uncertaint(y|ies)|realities|(?<=uncharted |choppy |murky |troubled |turbulent |these )waters|pitfalls)
    - embark{s} (on|upon) {the} {words}(journey|adventure|quest|path|exploration)
    - (unlock|unleash|harness){s} ({the} )?({word} )?(potential|power|secrets|possibilities)
    - (beacon|glimmer|ray) of (hope|light|progress|innovation|resilience)
    - (in|into|within|beyond) the (realm|realms|annals) of
    - (very|social) fabric of|fabric of (society|reality|life|our|daily|everyday)
    - (delicate|intricate|complex|dynamic) (dance|interplay|web|balance|balancing act)
    - treasure trove|paradigm shift|perfect storm
    - at the (intersection|crossroads) of {word} and
    - (digital|evolving|changing|shifting|competitive|cultural|modern|economic|political) landscape
    - (?<=\bis |'s |\bon )an? (\w+ )?journey (back )?(through|into|of|to(?= {words}{words}(roots|past|heart|future)))
  suggest:
    ^in the realm of(?= (?-i:[a-z])\w+( \w+)?,)(?! (the|possibility|dreams)): in
    paradigm shift: big change
    navigat(e|es|ed|ing)(?= (the |these )?({word} )?challenges): handl\1
  examples:
    match: [Tenants must navigate the complexities of the lease.]
    no_match: [Pilots navigate the estuary by night.]
    suggested:
      In the realm of finance, minutes count.: In finance, minutes count.
      Tenants navigate these challenges alone.: Tenants handle these challenges alone.

- id: worn-phrase
  category: voice
  points: 2
  weak: true
  why: A ready-made phrase that could be said of almost anything.
  fix: Replace it with what happened, to whom and how much.
  patterns:
    - amidst
    - (pav{e} the way|(sets?|setting) the stage|(lay|lays|laid|laying) the (groundwork|foundation)) for
    - (shed|sheds|shedding|shines?|shining|shone) (a |new |some )?(light|spotlight) on
    - bridg{e} the ({word} )?(gap|divide)|push{s} the boundaries|pushes the boundaries
    - |-
      at the (forefront|heart|core) of|at its (core|heart)|(deeply |firmly )?rooted in|insights? into|
      (cornerstone|bedrock|hallmark|linchpin|lifeblood)s?
    - (valuable|deeper|new|unique|fresh|profound|actionable|key|crucial) (insights?|understanding|appreciation|perspectives?)
    - (a|the) (myriad|plethora|multitude|wealth|wide array|vast array|diverse array|diverse range) of
    - (sent|sends?|sending) (shock ?waves|ripples)|ripple effects?|wake-up call|cautionary tales?
    - captur{e} the (essence|imagination|hearts|attention|spirit)|from all walks of life
    - (extends?|extending|extended|goes|reach(es)?) (far |well )?beyond|far beyond|far-reaching
    - (through|via) the lens of|(a lens|catalyst|microcosm|crucible) (for|of|through)
    - in the face of|against the backdrop
    - (face[sd]?|facing|poses?|posed|posing|presents?) ({word} ){1,2}(challenges?|hurdles|threats?|scrutiny|pressure)
    - (not without (its|their)|despite (these|the|its|their)( {word})?) (challenges|setbacks?|hurdles)
    - |-
      ever-(growing|expanding|increasing)|nothing short of|no small feat|nowhere is this more|
      without breaking the bank|steeped in (history|tradition)|(offers?|provides?) a glimpse into|
      stakes (couldn't be|have never been) higher
    - (strike|strikes|striking|struck) (a|the) ({word} )?(balance|chord)
    - |-
      (in|for) the age of(?= \w)|real-world (examples?|applications?|impact|scenarios?|use cases?|implications)|
      stay(ing)? (ahead|informed|vigilant)
    - |-
      (key|essential|valuable) (benefits|considerations|strategies|tips|skills|advantages)|
      (powerful|valuable|invaluable) (tools?|ally|resource|asset|technique)
  suggest:
    (?<!is |was |'s |such |quite )a (myriad|plethora|multitude) of(?! sins){plural}: many
    (?:sheds|shines) (?:a |new |some )?light on: explains
    amidst: amid
    hallmark(s)?(?= of ): mark\1
    ^at its (?:core|heart)(?=, \w): ""
    ever-(growing|expanding|increasing): \1
    (?<=is |was |are |were )nothing short of: ""
  examples:
    match: [The trial paved the way for a wider scheme.]
    no_match: [The council paved the lane.]
    suggested:
      It stood amidst the elms.: It stood amid the elms.
      It sells a plethora of old maps.: It sells many old maps.
