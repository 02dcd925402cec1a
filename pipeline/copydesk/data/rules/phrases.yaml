# Stock phrases. They are rare enough in edited writing that most count alone.

- id: delve
  category: hard_tells
  points: 5
  why: A stock verb for looking into something.
  fix: Say what is done, such as read, test or explain.
  replace:
    delve(?= into (more |further |greater )?detail\b): go
    (?<=paper |essay |study |report |review |article |chapter )delves into(?= (the|how|why|an?|two|three) ): examines
    delve(?={deeper} into): dig
    delves(?={deeper} into): digs
    delved(?={deeper} into): dug
    delving(?={deeper} into): digging
  patterns:
    - delv{e}(?! {finite}\b)
  examples:
    match: ["The deeper we delve, the odder it gets."]
    no_match: [They met at Delve Hall., Delve is a debugger.]
    fixed:
      Delve into the archive on Sunday.: Dig into the archive on Sunday.
      The report delves into the accounts.: The report examines the accounts.
      She has delved deeper into the accounts.: She has dug deeper into the accounts.

- id: testament
  category: hard_tells
  points: 5
  why: It declares that something matters instead of showing it.
  fix: Say what the thing shows, or who made it so.
  replace:
    (?<!there |what ){unqualified}(is|stands as|serves as) a (true |real )?testament to{a_virtue}: shows
    (?<!there |what ){unqualified}(are|stand as|serve as) a (true |real )?testament to{a_virtue}: show
    (?<!there |what ){unqualified}(was|were|stood as) a (true |real )?testament to{a_virtue}: showed
    (it|that)'s a (?:true |real )?testament to{a_virtue}: \1 shows
    (?<=[,:—] |—)a (true |real )?testament to{a_virtue}: evidence of
  patterns:
    - ((stands?|stood|standing|serves?|served|serving) as )?(an?|another) ({word},? ){0,2}(?<!and |new |old )testament to
    - ({be}|stands? as|serves? as) (also )?testaments? to
  examples:
    match: [The wall is a testament to local stone.]
    no_match: [He signed his last will and testament to please her.]
    fixed:
      The queue is a testament to her skill.: The queue shows her skill.
      The results serve as a testament to their effort.: The results show their effort.
      It is a testament to her skill that it stands.: It is a testament to her skill that it stands.

- id: tapestry
  category: hard_tells
  points: 5
  why: A stock metaphor for a mixture.
  fix: Name the things that are mixed.
  replace:
    ? |-
      (?<=\ba )(?<!weave a )(?<!weaves a )(?<!weaving a )(?<!wove a )(rich|vibrant) tapestry
      (?= of({plural}| \w+(,| and) ))
      (?= of (?!{words}(silk|wool|gold|silver|thread|linen)))(?!{rest}(woven|hung|hangs|thread))
    : mix
  patterns:
    - (rich|vibrant|intricate|complex|colou?rful|diverse|varied|cultural|grand) (tapestry|tapestries|mosaic)
    - (tapestry|symphony|kaleidoscope|mosaic|cacophony|patchwork|labyrinth|whirlwind) of(?! (?-i:[A-Z])\w+ (is|was)\b)
  suggest:
    (?:tapestry|symphony|kaleidoscope|mosaic|patchwork) of{plural}: mix of
    (?:\w+) (?:tapestry|mosaic)(?= of ): mix
  examples:
    match: [The market is a symphony of smells.]
    no_match: [A tapestry hangs in the hall.]
    fixed:
      It sells a rich tapestry of oddments.: It sells a mix of oddments.
    suggested:
      The market is a symphony of smells.: The market is a mix of smells.

- id: ever-evolving
  category: hard_tells
  points: 4
  why: A stock way to say that something changes.
  fix: Say what changes, or cut it.
  replace:
    (?<=\w )(?<!and |is |are |was |were )ever(-evolving|-changing){noun}(?! {words}({era}|field)\b): changing
    ^ever-(evolving|changing){noun}(?! {words}({era}|field)\b): constantly changing
    (?<=\bis |\bare )ever-(evolving|changing)(?=[.;]): constantly changing
  patterns:
    - ever[- ]evolving
    - ever-(changing|shifting)
    - (rapidly|constantly) (evolving|changing|shifting) ({word} )?(landscape|world|field|environment)
  examples:
    no_match: ["Has it ever evolved?"]
    fixed:
      She runs an ever-evolving shop.: She runs a changing shop.

- id: todays-world
  category: hard_tells
  points: 6
  why: A stock opener that could start any article.
  fix: Cut it and open with the subject.
  replace:
    ^in (today's {modern}|our {restless}){and_modern} {era}(?!{about_the_era}),(?!{leans_back}){no_tell_next}: ""
    ^in today's {modern}{and_modern} (world|age)(?= {subject} )(?! that): ""
    (?<=, and |\bbut |; |however, )in today's {modern}{and_modern} {era},(?= {subject} )(?! that): ""
    in (today's|the) {restless}{and_modern} (landscape|realm|field) of(?= (?!(the|an?) )\w): in
    in (today's|the) {restless}{and_modern} world of: in the world of
    in today's {restless}{and_modern} business {era}(?!{about_the_era}): in business these days
    # Where a cut would not read.
    ^in today's {modern}{and_modern} (world|age), where: These days, when
    "{not_living}in today's {modern}{and_modern} (world|age)(?!{about_the_era})": these days
  patterns:
    - in (today's|our|this|an?|the) {modern}{and_modern} (world|age|era|landscape)
    - today's {modern}{and_modern} ({word} )?{era}
    - ^in (today's (world|society)|an? (world|era|age) (where|defined|marked|dominated|driven|increasingly|of rapid))
    - ^(now )?more than ever,
  examples:
    match: ["Today's fast-paced world leaves no time."]
    no_match: ["In today's paper, the mayor replies."]
    fixed:
      In today's digital age, few people post letters.: Few people post letters.
      In the ever-evolving landscape of modern business, minutes count.: In modern business, minutes count.
      Few people walk in today's fast-paced world.: Few people walk these days.
      In today's fast-paced world, where all rush, we wait.: These days, when all rush, we wait.
      In today's fast-paced world, though, few walk.: These days, though, few walk.

- id: stock-metaphor
  category: hard_tells
  points: 3
  why: A worn metaphor that stands where a specific statement should be.
  fix: Say the literal thing.
  replace:
    ^in the realm of(?= (?-i:[a-z])\w+( \w+)?,)(?! (the|possibility|dreams)): in
    embark(?:(s)|ed)? on a journey(?= to (discover|find|explore|learn|understand|build|dig|delve)\b): set\1 out
    navigat(e|es|ed|ing)(?= (the |these )?({word} )?(challenges|complexities|intricacies)([.,;]| ({preposition}|that|alone)\b)): handl\1
    harness the power of{a_tool}: use
    harness(es|ed|ing) the power of{a_tool}: us\1
  patterns:
    - |-
      navigat{e} ({the} )?{words}(complexit(y|ies)|challenges|intricacies|landscape|nuances|
      uncertaint(y|ies)|realities|(?<=uncharted |choppy |murky |troubled |turbulent |these )waters|pitfalls)
    - embark{s} (on|upon) {the} {words}(journey|adventure|quest|path|exploration)
    - (unlock|unleash|harness){s} ({the} )?({word} )?(potential|power|secrets|possibilities)
    - (beacon|glimmer|ray) of (hope|light|progress|innovation|resilience)
    - (in|into|within|beyond) the (realm|realms|annals) of
    - (woven|weaves?|wove|weaving|stitched) (itself )?(into|through) the ({word} )?fabric
    - (very|social) fabric of|fabric of (society|reality|life|our|daily|everyday)
    - (delicate|intricate|complex|dynamic) (dance|interplay|web|balance|balancing act)
    - treasure trove|double-edged sword|uncharted (territory|waters)|paradigm shift|perfect storm
    - at the (intersection|crossroads) of {word} and
    - (digital|evolving|changing|shifting|competitive|cultural|modern|economic|political) landscape
  suggest:
    treasure trove: store
    paradigm shift: big change
    (?:digital|evolving|changing|shifting|modern) (?:landscape)(?= of ): field
    (?:delicate|intricate|complex|dynamic) (interplay|web|balance): \1
    (in|into|within|beyond) the realm of: \1 the field of
    navigat(e|es|ed|ing)(?= {words}{words}(complexit|challenges|intricacies|uncertaint|realities)): handl\1
  examples:
    match: [Tenants must navigate the complexities of the lease.]
    no_match: [Pilots navigate the estuary by night.]
    fixed:
      In the realm of finance, minutes count.: In finance, minutes count.
      We embarked on a journey to find the source.: We set out to find the source.
      Tenants navigate these challenges alone.: Tenants handle these challenges alone.
      Clinics harness the power of machine learning.: Clinics use machine learning.
      Mills harness the power of the river.: Mills harness the power of the river.
      We embarked on a journey to Leeds.: We embarked on a journey to Leeds.
    suggested:
      The attic is a treasure trove of maps.: The attic is a store of maps.

- id: worn-phrase
  category: voice
  points: 2
  weak: true
  why: A ready-made phrase that could be said of almost anything.
  fix: Replace it with what happened, to whom and how much.
  replace:
    (?<!is |was |'s |such |quite )a (myriad|plethora|multitude) of(?! sins){plural}: many
    there( is|'s) a (?:myriad|plethora|multitude) of{plural}: there are many
    (?<!is |was |'s |such |quite )a (wide|vast) array of{plural}(?! {words}(sensors|antennas|mirrors|panels|telescopes)| {words}{word}, (?!including|such|from)): many
    a diverse (array|range) of: a variety of
    ^in an? (effort|bid) to: to
    amidst: amid
  patterns:
    - (pav{e} the way|(sets?|setting) the stage|(lay|lays|laid|laying) the (groundwork|foundation)) for
    - (shed|sheds|shedding|shines?|shining|shone) (a |new |some )?(light|spotlight) on
    - bridg{e} the ({word} )?(gap|divide)|push{s} the boundaries|pushes the boundaries
    - at the (forefront|heart|core) of|at its (core|heart)|(deeply |firmly )?rooted in|insights? into|(cornerstone|bedrock|hallmark|linchpin|lifeblood)s?
    - (valuable|deeper|new|unique|fresh|profound|actionable|key|crucial) (insights?|understanding|appreciation|perspectives?)
    - (a|the) (myriad|plethora|multitude|wealth|wide array|vast array|diverse array|diverse range) of
    - (sent|sends?|sending) (shock ?waves|ripples)|ripple effects?|wake-up call|cautionary tales?
    - captur{e} the (essence|imagination|hearts|attention|spirit)|from all walks of life
    - (extends?|extending|extended|goes|reach(es)?) (far |well )?beyond|far beyond|far-reaching
    - (through|via) the lens of|(a|as a) ({word} )?(catalyst|microcosm|lens|crucible) (for|of|through)
    - in the face of|in an? (effort|bid) to|in the wake of|against the backdrop
    - (face[sd]?|facing|poses?|posed|posing|presents?) ({word} ){1,2}(challenges?|hurdles|threats?|scrutiny|pressure)
    - (not without (its|their)|despite (these|the|its|their)( {word})?) (challenges|setbacks?|hurdles)
    - ever-(growing|expanding|increasing)|nothing short of|no small feat|nowhere is this more|without breaking the bank|steeped in (history|tradition)|(offers?|provides?) a glimpse into|stakes (couldn't be|have never been) higher
    - (strike|strikes|striking|struck) (a|the) ({word} )?(balance|chord)
  suggest:
    (?:paves|sets) the (?:way|stage) for: leads to
    paved the way for: led to
    (?:paving|setting) the (?:way|stage) for: leading to
    (?:sheds|shines) (?:a |new |some )?light on: explains
    (?:shedding|shining) (?:a |new |some )?light on: explaining
    (?:deeply |firmly )(rooted in): \1
    (?<=is |are |was |were )rooted in: based on
    (?:cornerstone|bedrock|linchpin)(?= of ): basis
    hallmark(s)?(?= of ): mark\1
    (?:valuable|unique|profound|actionable|key|crucial) (insights?|understanding|perspectives?): \1
    in the wake of: after
    in an? (?:effort|bid) to: to
    ^at its (?:core|heart)(?=, \w): ""
    (extends?|extending|extended|goes) (?:far|well) beyond: \1 beyond
    far-reaching: wide
    ever-(growing|expanding|increasing): \1
    (?<=is |was |are |were )nothing short of: ""
    a (?:wide|vast|diverse) array of: a range of
    (faces?|faced|facing|poses?|posed|posing|presents?) (?:significant|unique|substantial|considerable) (challenges|hurdles): \1 \2
  examples:
    match: [The trial paved the way for a wider scheme.]
    no_match: [The council paved the lane.]
    fixed:
      It sells a plethora of old maps.: It sells many old maps.
      A myriad of tools exists.: A myriad of tools exists.
      It works with a wide array of tools.: It works with many tools.
    suggested:
      Two shops shut in the wake of the flood.: Two shops shut after the flood.
