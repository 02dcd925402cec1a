# Stock phrases. They are rare enough in edited writing that most count alone.

- id: delve
  category: hard_tells
  points: 5
  why: A stock verb for looking into something.
  fix: Say what is done, such as read, test or explain.
  replace:
    delve(?=( deep| deeper| deeply| further)? into): dig
    delves(?=( deep| deeper| deeply| further)? into): digs
    delved(?=( deep| deeper| deeply| further)? into): dug
    delving(?=( deep| deeper| deeply| further)? into): digging
  patterns:
    - delv{e}(?! {finite}\b)
  examples:
    match: ["The deeper we delve, the odder it gets."]
    no_match: [They met at Delve Hall., Delve is a debugger.]
    fixed:
      Delve into the archive on Sunday.: Dig into the archive on Sunday.
      She has delved deeper into the accounts.: She has dug deeper into the accounts.

- id: testament
  category: hard_tells
  points: 5
  why: It declares that something matters instead of showing it.
  fix: Say what the thing shows, or who made it so.
  replace:
    (?<!there )(?<!what )(is|stands as|serves as) a testament to(?= ({the} )?{virtue}[ .,]): shows
    (?<!there )(?<!what )(was|stood as|served as) a testament to(?= ({the} )?{virtue}[ .,]): showed
    (?<=, )a testament to(?= ({the} )?({word} )?{virtue}[ .,]): a sign of
  patterns:
    - ((stands?|stood|standing|serves?|served|serving) as )?a ({word} )?testament to
    - "{be} (also )?testaments? to"
  examples:
    match: [The wall is a testament to local stone.]
    no_match: [He signed his last will and testament to please her.]
    fixed:
      The queue is a testament to her skill.: The queue shows her skill.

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
    - (rich|vibrant|intricate|complex|colou?rful|diverse|cultural|grand) (tapestry|tapestries|mosaic)
    - (tapestry|symphony|kaleidoscope|mosaic|cacophony|patchwork|labyrinth|whirlwind) of
  examples:
    match: [The market is a symphony of smells.]
    no_match: [A tapestry hangs in the hall.]
    fixed:
      It sells a rich tapestry of oddments.: It sells a mix of oddments.

- id: ever-evolving
  category: hard_tells
  points: 4
  why: A stock way to say that something changes.
  fix: Say what changes, or cut it.
  replace:
    (?<!and )(?<!changing, )ever-evolving(?! and|,): changing
  patterns:
    - ever[- ]evolving
    - ever-(changing|shifting)
    - (rapidly|constantly) (evolving|changing|shifting) ({word} )?(landscape|world|field|environment)
  examples:
    no_match: [Has it ever evolved?]
    fixed:
      She runs an ever-evolving shop.: She runs a changing shop.

- id: todays-world
  category: hard_tells
  points: 6
  why: A stock opener that could start any article.
  fix: Cut it and open with the subject.
  replace:
    ? |-
      ^in today's {modern}(,? {modern})? {era},
      (?! (where|when|which|with|in which|one (that|where|in|of)|and|but|full|\w+(ed|en|ing) (by|with))\b)
    : ""
    ^in today's {modern}(,? {modern})? (world|age)(?= {subject} )(?! that): ""
    (?<=, and |, but |; )in today's {modern}(,? {modern})? {era},(?= {subject} ): ""
    (?<=\w )in today's {modern}(,? {modern})? (world|age)(?=[.;]|, (so|and|but) ): today
  patterns:
    - in (today's|our|this|an?|the) {modern}(,? (and )?{modern})? (world|age|era|landscape)
    - today's {modern}(,? (and )?{modern})? ({word} )?{era}
    - ^in (today's (world|society)|an? (world|era|age) (where|defined|marked|dominated|driven|increasingly))
    - ^(now )?more than ever,
  examples:
    match: ["In today's fast-paced world of finance, minutes count."]
    no_match: ["In today's paper, the mayor replies."]
    fixed:
      In today's digital age, few people post letters.: Few people post letters.

- id: stock-metaphor
  category: hard_tells
  points: 3
  why: A worn metaphor that stands where a specific statement should be.
  fix: Say the literal thing.
  replace:
    ^in the realm of(?= (?-i:[a-z])\w+( \w+)?,)(?! (the|possibility|dreams)): in
  patterns:
    - |-
      navigat{e} ({the} )?{words}(complexit(y|ies)|challenges|intricacies|landscape|nuances|
      uncertaint(y|ies)|realities|waters|pitfalls)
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
  examples:
    match: [Tenants must navigate the complexities of the lease.]
    no_match: [Pilots navigate the estuary by night.]
    fixed:
      In the realm of finance, minutes count.: In finance, minutes count.

- id: worn-phrase
  category: voice
  points: 1.5
  weak: true
  why: A ready-made phrase that could be said of almost anything.
  fix: Replace it with what happened, to whom and how much.
  replace:
    (?<!is |was |'s |such |quite )a (myriad|plethora|multitude) of(?! sins){plural}: many
    ^in an? (effort|bid) to: to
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
    - in the face of|in an? (effort|bid) to|in the wake of|against the backdrop|amid(st)?
    - (face[sd]?|facing|poses?|posed|posing|presents?) ({word} ){1,2}(challenges?|hurdles|threats?|scrutiny|pressure)
    - (not without (its|their)|despite (these|the|its|their)( {word})?) (challenges|setbacks?|hurdles)
    - (strike|strikes|striking|struck) (a|the) ({word} )?(balance|chord)
  examples:
    match: [The trial paved the way for a wider scheme.]
    no_match: [The council paved the lane.]
    fixed:
      It sells a plethora of old maps.: It sells many old maps.
