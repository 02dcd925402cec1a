# Staging a point: a denial before it, a drum roll, or a verdict after it.

- id: not-x-but-y
  category: hard_tells
  points: 4
  holds_names: true
  why: It says what the thing is not, to set up what it is.
  fix: Drop the denial and say what it is.
  patterns:
    - "{denied}{no_plain_fact} {claim}{hard_pause}{is_again}{no_aside}(?= )"
    - "{denied} (really )?(about|an?|the|whether|that|because) {phrase}, {is_again}{no_aside}(?= )"
    - (is|are|was|were) no longer {claim}{pause}{is_again}{no_aside}(?= )
    - '{doesnt} (?!know|think|remember|want to|have to)([a-z]{2,}?)e? {claim}{hard_pause}{pronoun} \1(e|e?s|e?d)?(?= (?!to |not ))'
    - "{denied} {phrase}[.;] the ({word} )?{punchline} (is|was)(?= )"
    - (don't|doesn't|didn't|do not|does not) (?!know|think|want to|have to|worry){word} {claim}(; |{dash})(you|we|it|they)(?= (?!{finite} )[a-z])
    - ^less {word}( {word})?[,.] more {word}|^(this|it) (isn't|is not) (a story |a post |really )?about(?! to )
    - ^not because {claim}{pause}(but )?because
    - less (about|like|a|an|on) {phrase},? (and|than) (more )?(about|like|a|an|on)
    - ^the (question|point|goal|problem|issue|answer|challenge) (is not|isn't|is no longer) (whether|to|that|about|if|just)
  examples:
    match: [The town is less a resort than a habit., It's not about the money. It's about respect.]
    no_match:
      - It is not about to rain.
      - The lift isn't available. It is being repaired.
      - I don't know the way. She knows it well.

- id: bare-denial
  category: hard_tells
  points: 3
  holds_names: true
  why: A string of things that it is not, clipped for effect.
  fix: Say what it is, in a whole sentence.
  patterns:
    - ^no {word}( {word}){0,2}[,.] no {word}( {word}){0,2}([,.] (no|just|only) {word}|(?=\.|{dash}))
    - no {word}( {word}){0,2}, no {word}( {word}){0,2}(, |{dash})(no|just|only) {word}
    - ^no {word}( {word})?(, |\. |{dash})just {word}
    - ^not (?!only|all|every|many|much|one|once|long|that|to |so |sure|bad|yet|surprising|least|until|since|even|\w+ing )((?! {finite} )[^.!?\n]){2,60}(\.|(?={dash}))
    - ^(it|this|that|they|we) {doesnt} {claim}[.,] (it|this|that|they|we) {doesnt} {word}
    - (?<=\. )(it|they) (just|simply) \w+s(?<!was)(?<!has)(?<!is)(?! (when|if|because)\b)
  examples:
    match: [No fuss. No fees. Just bread., We left. Not with a bang., "It has no app, no login, no fee."]
    no_match: [Not all of the seats were sold., "No, no one came."]

- id: announced-reveal
  category: hard_tells
  points: 3.5
  why: A drum roll that announces the point before making it.
  fix: Cut the announcement and make the point.
  patterns:
    - ^{opener}here('s| is) (the|my|our) ({word} ){0,2}{punchline}(\.|(?=[:,](?!\n)| (that|i|we|you|most|no|nobody|about|with|though)\b|{dash}))
    - ^{opener}here('s| is) (what|why|where|how) (?!to |it looks|you can|you'll need|we can)({word} ){0,8}{word}(?=[:.]|{dash})
    - ^{opener}the ({word} )?{punchline} (is|was) (this|simple|simpler|clear|plain|straightforward|stark|obvious|unmistakable|brutal)(?=[:.]|{dash})
    - |-
      the (real|true|deeper|bigger) (story|question|problem|issue|magic|lesson|secret|win|test|
      work|cost|value|reason|power|gift|danger|risk|shift|prize|star|draw|pleasure|challenge|skill|
      differentiator|opportunity|threat|luxury|breakthrough|change|payoff|beauty)(?= (is|was|isn't|wasn't|lies|here|happens|begins|comes|of)\b|[.:?])
    - (what|the (thing|part|step|one|detail)( that)?) (most (people|\w+s)|nobody|no one|everyone) (ever |really )?(miss(es)?|gets? wrong|skips?|overlooks?|forgets?|tells?|talks? about|mentions?|warns?|warned|told|(don't|doesn't|never) \w+)
    - ^{opener}(that's|this is|that is) (exactly |precisely )?where ({word} ){1,4}(comes? in|shines?|gets? (interesting|tricky|real)|happens|starts? to)
    - ^{opener}what (struck|surprised|stayed with|stuck with|changed) (me|us) (most )?(was|is|wasn't)
    - ^{opener}what makes ({word} ){1,4}(so |truly |particularly |especially )\w+ is|what sets ({word} ){1,3}apart
    - ^(spoiler( alert)?|plot twist|hot take|unpopular opinion|real talk|translation|the short version|pro tip|bottom line)(?=:)
    - ^(?-i:Enter) (the )?(?-i:[A-Z])\w+( \w+)?(?=[.,:])|^{opener}there's (a|one) (catch|twist|better way)|^(but )?that's not all
    - |-
      ^{opener}there('s| is| was) (just |only )?one (problem|catch|snag|issue|thing)(?=[:.]|{dash})|
      ^the (catch|trouble|irony|twist), (of course|though|however), is
    - ^{opener}the (truth|reality) is(?=[,:]| that )|^it's tempting to {gap}[.,] but
  suggest:
    ^the (?:lesson|takeaway|answer|truth) is (?:this|simple|clear){a_clause_next}: ""
    ^(but |and |so |yet )?here(?:'s| is) (?:the|my|our) ({word} ){0,2}{punchline}(\.(?= \w)|{a_clause_next}): ""
    ^(?:spoiler( alert)?|plot twist|hot take|unpopular opinion|real talk|pro tip|bottom line)(?=[:] \w): ""
  examples:
    match:
      - Here's the part that nobody budgets for.
      - It is the step most cooks skip.
      - That's where a good rake comes in.
    no_match: [Here is the key to the shed., Here's how to reach us., The answer is in the post.]
    suggested:
      "Here's the awkward truth: nobody reads it.": Nobody reads it.
      "Here's the catch: a brass valve.": "Here's the catch: a brass valve."
      "The lesson is simple: book early.": Book early.

- id: staged-question
  category: hard_tells
  points: 3
  quote: clause
  why: A question that is asked only so that the next words can answer it.
  fix: State the answer.
  patterns:
    - ^(but |and )?(the|my|our|their|his|her) (?!{words}{finite}\b)({word} ){0,3}{word}\?(?= \w)
    - ^why\? because|^(ever|have you ever) (wondered|felt|noticed|found yourself)|^tired of {phrase}\?
  examples:
    match: ["The snag? Nobody had a key."]
    no_match: ["Where is the key? Nobody knows.", "The door was open? I doubt it."]

- id: clipped-verdict
  category: hard_tells
  points: 2
  why: A short verdict on what was just said, there for the beat.
  fix: Cut it, or say what follows from the fact.
  patterns:
    - ^(and |but )?(that|this|it)( one| part| last part| distinction| difference| gap| number| question| line| shift)? (matters|mattered|landed|stung|stuck|hurt|shows|adds up|compounds|changes things|works|worked|counts)( (a lot|more than (you think|ever|it \w+)))?\.
    - ^(and |but )?that('s| is| was) (it|all|backwards|okay|ok|rare|enough|huge|something|not nothing|no accident|by design|on purpose|a mistake|real|\w+ship)\.
    - ^(and yet|make of that what you will|full stop|period|simple as that|end of story|every (single )?time|no exceptions|big mistake|problem solved|lesson learned|game over|case closed|not anymore|until now|not even close)[.!]
    - |-
      ^(the|small) \w+ matters?\.|
      (?<=timing |context |size |order |quality |detail |details |words |consistency |location |language |scale |speed )matters?(?=\.)|
      (?<=, )and (it shows|that matters|that's the point|that's okay)(?=\.)
    - ^(it|they|i|he|she|we) (isn't|aren't|wasn't|weren't|doesn't|didn't|don't|won't)\.|^(i was|they're|they were) wrong\.
    - ^the ({word} )?(\w+) (is|are|was|were) (real|clear|simple|brutal|telling|striking|stark|staggering)\.
  examples:
    match: [We moved the desk. It worked., Timing matters. Plant on the north side.]
    no_match: [It matters to the tenants., That is the job of the clerk.]

- id: knowing-gloss
  category: micro_patterns
  points: 1.5
  weak: true
  pool: rhetoric
  habit: true
  why: It turns round to tell the reader what the last words amounted to.
  fix: Let the fact stand, or fold the comment into its sentence.
  patterns:
    - ^(and |but )?that('s| is| was) (the|what|why|how|an?|where|when|who|exactly|most|not)(?= )
    - the (kind|sort) (of {word}( {word})? )?(that|where|you|who)|the part (that|where|i|you)|(?<=, )the (same )?way
    - ^same {word}( {word}){0,2}[,.] (same|different)
    - ^what (i|we|you|it|this|that) (?!{finite} ){word}( {word}){0,6} (is|was)(?= )(?![^.!\n]{0,120}\?)
    - (?<=, )(and|but) (that|it)'s {words}{word}(?=\.\n)|(?<=, )which is (exactly|precisely|the (whole )?point|to say)
    - something (else entirely|(far |much )?(deeper|bigger|larger|quieter|rarer|simpler|harder|better|more \w+)|close to|like (\w+)(?=\.))
    - |-
      ^the (key|trick|goal|point) is (to|that|\w+ing)|^perhaps (the )?most \w+|what matters (most|is)|
      (it's|is) all about|^think (of|about)
  examples:
    match: [The rent doubled. That's what closed the shop., It is the kind of pub where dogs get served first.]
    no_match: [That shop closed., "What you want is in aisle two, is it?"]

- id: fragment-run
  category: micro_patterns
  points: 2.5
  habit: true
  in_names: true
  detector: rhythm.fragment_runs
  why: A run of clipped sentences, a rhythm that soon shows.
  fix: Join them into a sentence that says how they are connected.
  examples:
    match: [We opened in May. Long days. Cold tea. Thin margins.]
    no_match: [It rained. We stayed in and played cards all day. Nobody won., "- Oats.\n- Peas.\n- Rye."]

- id: repeated-opening
  category: micro_patterns
  points: 2
  habit: true
  in_names: true
  detector: rhythm.repeated_openings
  why: The third sentence in a row to open with the same words, as in a speech.
  fix: Join them, or keep the one that matters.
  examples:
    match: [It means early starts. It means wet feet. It means no holidays.]
    no_match: [It means early starts. It pays badly. It means no holidays.]

- id: mirrored-closer
  category: hard_tells
  points: 3
  in_names: true
  detector: rhythm.mirrored_closers
  why: The paragraph ends on a motto that turns its own words about.
  fix: End on the last fact.
  examples:
    match: ["Feed the soil, and the soil will feed you."]
    no_match: ["Feed the soil, and then cover the soil."]

- id: aphorism
  category: hard_tells
  points: 3.5
  quote: sentence
  holds_names: true
  why: A moral that would fit on a poster, and in any article.
  fix: Cut it, and end on the last fact.
  patterns:
    - ^(and |but |because )?(sometimes|often),? (the (\w+est|best|most \w+|only)|all (it takes|you need)|that's (all|enough))
    - ^(and |but )?(maybe|perhaps),? (that|this)('s| is| was) (the|what|all|why|enough|how|exactly)
    - ^because (in the end|at the end of the day|ultimately|sometimes|the (best|truth)|when it comes)
    - ^(and )?(in the end|at the end of the day|ultimately|after all),? (it('s| is) (all |not |really )?(about|the)|what (really )?(matters|counts)|the best)
    - ^the ({word} ){1,2}(who|that) {claim} (will (be the ones|win|thrive|lead|define|shape|own)|are the ones (who|that))
    - ^the future (of ({word} ){1,2})?(belongs to|is (here|already|now))|^the (ones|those) (who|that) don't
    - ^some {word} {claim}\. (others|this one)(?= [^.\n]{3,50}\.\n)
    - ^if there's one thing ({word} ){1,5}(taught|learned|teaches)|^(you|they) (deserve|owe it)|^life('s| is) too short
  examples:
    match: [The firms that listen will win., "Some towns shout. This one hums.\n"]
    no_match: [Sometimes the bus is late., The best seats are at the back.]

- id: sincerity
  category: micro_patterns
  points: 1
  weak: true
  pool: rhetoric
  habit: true
  why: It vouches for the writer's candour, or hushes the voice, and adds nothing.
  fix: Cut it.
  patterns:
    - honestly|genuinely|truly|frankly|genuine|authentic(ally)?|quietly|actually|intentional(ity)?|thoughtful(ly)?
    - (to be|i'll be|let me be|let's be|if i'm( being)?|i want to be) (perfectly |completely |really )?(honest|clear|real|blunt|direct|transparent|upfront|candid)
    - |-
      (an|the|my) honest (\w+)|
      real (money|people|work|impact|results|value|difference|change|progress|talk|consequences|cost|conversations?|connection)
    - (is|that's|it's) (exactly|precisely) (what|why|the|how|where)|exactly the (kind|sort)
  suggest:
    ^(?:honestly|frankly|(?:to be|i'll be|let me be|let's be) (?:honest|clear|real))(?=[,:] \w): ""
    (?<=\bis |are |was )(?:genuinely|truly)(?= (?!and |or |an? )\w): ""
  examples:
    match: [The firm has quietly dropped the plan.]
    no_match: [The clerk is honest.]
    suggested:
      It is genuinely useful.: It is useful.
      Honestly, it leaks.: It leaks.

- id: engagement-bait
  category: voice
  points: 4
  quote: sentence
  why: It asks for a click, a comment or a share, and tells the reader nothing.
  fix: Cut it.
  patterns:
    - ^(tag|send this to|share this with|forward this to) (them|someone|a (friend|colleague|\w+ who)|your|the \w+ who|anyone)
    - |-
      ^if (this|that|any of this) (resonate[sd]|hit home|helped|sounds like you|struck a chord)|
      ^if you (found|enjoyed) this (\w+ )?(helpful|useful|valuable)
    - |-
      ^(i'd|we'd|i would) love to hear (it|from you(?=[.!] ?[^\w\s])|your (thoughts|take|story|stories)|how you|what you)|
      ^(just )?hit reply|^(smash|hit) (that|the) (like|subscribe|follow)
    - ^ready to (take|transform|get started|dive|make|experience|start|unlock|upgrade|elevate|level|ditch|discover)(?=[^.!?\n]{0,90}\?)
    - |-
      ^(so )?(pack your bags|don't miss (out|your chance)|don't wait|what are you waiting for|trust me)|
      ^stay (tuned for more|curious)|^you('ve| have)? got this|^you won't (regret|be disappointed|believe)
  examples:
    match: [Tag a friend who bakes.]
    no_match: [Tag each sample with its date., Comments close on Friday.]

- id: hand-holding
  category: voice
  points: 3
  why: It soothes or flatters the reader, or sells the guide, in place of guiding.
  fix: Cut it and give the next fact or step.
  patterns:
    - ^(but |so )?(don't (panic|worry|stress|fret|be intimidated|overthink it)|fear not|no worries|take a (deep )?breath|rest assured)([.!]|(?=[,:]|{dash}))
    - |-
      you're (not alone|in (good company|the right place|luck))|you've come to the right place|
      (we've|has|have|we have)( got)? you covered|we've all been there|you know the (feeling|drill)
    - |-
      everything you need to (know|get)|(the|this|our|your) (ultimate|complete|definitive|comprehensive) guide|
      (read on|keep reading) to (discover|learn|find out)
    - |-
      (easier|simpler|closer|faster|cheaper|more( \w+)?) than you (might |may |'d )?(think|expect|reali[sz]e|imagine)|
      you (might|may|'ll|will) be (surprised|amazed)
    - (doesn't|don't|does not|needn't) (have to |need to )?(be|feel|mean) (complicated|hard|difficult|overwhelming|daunting|expensive|stressful|boring|a chore|scary|intimidating|\w+ing)(?=[.,]| or)
    - |-
      (can|may|might) (feel|seem|be) (\w+ )?(overwhelming|daunting|intimidating)|(you'll be|you're) well on your way|
      like a pro|in no time
    - |-
      (no|isn't a|not a) (one-size-fits-all|magic (bullet|formula|number))|(makes?|made|making) all the difference|
      goes? a long way|with the right {word}(,| and {word},)
    - |-
      (a few|these) (simple|small|easy) (steps|changes|tweaks|habits|tips|swaps|strategies)|
      with (a little|just a bit of|a bit of) (planning|patience|practice|care|effort)
    - |-
      ^(the good news(?! is)|the best part|better yet|best of all|even better)(?=[:,]| is)|
      ^think of (it|this|them|{words}{word}) (as|like) (an?|the|your)
    - ^whether (you|it)('re|'s|'ve| \w+) {gap} or {phrase},
    - ^whether you('re|'ve| are| have| want| need| prefer| \w+) {gap} or {word}|^whether (it's|you're) {phrase},
    - |-
      listen to your body|be (kind|gentle|patient) (to|with) yourself|give yourself (grace|permission)|
      set yourself up for success|what works (best )?for you
    - ^whether you're(?= )|(make|making) (more )?informed (decisions|choices)|(can|could) (make|mean|be) the difference between
  suggest:
    ^(?:don't (?:panic|worry|stress|fret)|fear not|no worries|rest assured)([.!](?= \w)|(?=[,:] \w)): ""
    ^(?:the good news|the best part)(?=[:] \w): ""
  examples:
    match: [Pruning doesn't have to be daunting., "Whether you rent a flat or own a farm, it applies."]
    no_match: [Do not worry the sheep., Ask whether you need a permit or not.]
    suggested:
      Don't worry, the dye washes out.: The dye washes out.
