# The ready-made phrases of each trade. Each could be said of any place, product or firm.

- id: travel-cliche
  category: voice
  points: 4
  why: A brochure's phrase, which could be said of almost anything.
  fix: Give the detail that is true of this subject alone.
  patterns:
    - |-
      (tucked|nestled){a_setting} (away|into|between|among|amid|beneath|behind|along|in)|
      ^(perched|cradled|framed){a_setting} (on|above|atop|high|by|between)|^tucked away
    - |-
      (that|where) time (forgot|(seems to |has )?(stands?|stood|slows?|stops?|moves?)( still| down)?)|
      (frozen|lost|suspended) in time|step(s|ping)? back in time|time (seems to )?(slows|slow down|stands? still)
    - |-
      (a world|worlds) (away|apart)|off the beaten (path|track)|best-kept secrets?|bucket[- ]list|
      postcard-(perfect|worthy|pretty)|picture-perfect|instagram-worthy
    - |-
      (hidden|undiscovered|overlooked|true|real|underrated|unspoil(t|ed)) (gem|jewel|treasure|paradise|oasis)s?|
      (crown jewel|jewel in the crown|slice of (paradise|heaven))|
      (lover|foodie|hiker|shopper|photographer)('s|s') (paradise|dream)|an? (haven|paradise|mecca|playground) for
    - |-
      wears? (its|their) {word} (lightly|proudly|well|on)|
      steeped in(?= (\w+ )?(history|tradition|legend|culture|myth|lore|heritage|charm|centuries|folklore|mystery|romance))|
      (rich|storied) (past|history|heritage|tradition|culture)|old-world|
      (timeless|rustic|quiet|untouched|natural|rugged|raw|understated|unspoil(t|ed)) {praised}
    - |-
      where ({word} ){1,3}meets?(?= ({word} ){0,2}{word}[.,\n])|
      (old|tradition|past|history) (and|meets) (the )?(new|modernity|present|innovation) (collide|meet|coexist|blend)|
      (city|land|place|study) (of|in) contrasts
    - |-
      (something|an option|options) for every (budget|taste|palate|travell?er|age|mood|occasion|style|kind|type)|
      (around|at) every (corner|turn)|every ({word} ){1,2}(tells|has|whispers) a story
    - |-
      sun-(drenched|kissed|soaked|dappled|warmed|bleached|baked)|crystal[- ]clear (waters?|seas?|lakes?)|
      (turquoise|azure|emerald|cerulean) (waters?|seas?)|(winding|charming|quaint|narrow) cobble(d|stone) \w+|
      (sweeping|panoramic|dramatic|jaw-dropping|spectacular) (views|vistas|landscapes|scenery)
    - |-
      (lose|immerse|treat) yourself|soak (up|in) the (atmosphere|views?|sun|history|culture|vibe)|
      (take|takes|took) your breath away|(steal|steals|capture) your heart|(stays?|lingers?) with you|
      long after (you|the last)|leave you (wanting|breathless|speechless)
    - |-
      (rewards?|invites?|asks?) (you to (slow|linger|stay|wander|pause)|(those|travell?ers|visitors) (who|willing)|the (curious|patient)|slow)|
      (slower|gentler|unhurried) (pace|rhythm)|its beating heart|(adventure|magic|paradise) awaits|comes? alive
    - |-
      (begs?|begging|waiting) to be (explored|discovered|photographed|savou?red)|like an old friend|
      like (stepping|walking) (into|onto|through)|in every (stone|street|bite|sip|detail)|
      time moves (differently|slowly|slower)|escape the (crowds|everyday|ordinary)
    - |-
      (seems? to|seemed to) (glow|breathe|whisper|float|hold its breath)|
      bathed in (\w+ )?(light|gold|sunlight|sunshine)|(vanished|bygone) (era|age|way|world)|
      the first thing you notice|(a|the) perfect (base|escape|getaway|retreat|backdrop|spot|place)
    - |-
      (crowds|tourists|visitors|travell?ers) flock to|^{enthusiasts}(?= (will|can|should|and))|
      (?<=for ){enthusiasts}|spoil(ed|t) for choice|^for the (more )?adventurous|^wash (it|them|it all) down with|
      ^often overlooked(?= (in favou?r|by|for))|
      before (the (rest of the world|crowds|secret|word)|everyone else) (catch|arrive|find|get|discover|does)\w*
    - |-
      the only sounds? (is|are|you'll hear)|life (here )?(moves|unfolds|slows) (at|to|down)|
      (chaos|noise|stress|bustle) of (the city|modern life|everyday life|daily life)|
      planning your (return|next (trip|visit))|never want to leave|(watch|watching) the world go by|
      as far as the eye can see|feast (your eyes|for the)|wanderlust
  suggest:
    (?:tucked|nestled) (?:into|in)(?= ): set in
    (?:tucked|nestled) away(?= (in|on|among|behind) ): set
    (?:tucked|nestled) (between|among|amid|beneath|behind|along): set \1
    (?:sweeping|panoramic) (views): wide \1
    sun-(?:drenched|soaked): sunny
  examples:
    match: [It is a village where time stands still., The coast is a birdwatcher's treat and a hiker's dream.]
    no_match: [He tucked the map in his coat., The ferry takes an hour.]
    suggested:
      The inn is tucked between two hills.: The inn is set between two hills.

- id: product-cliche
  category: voice
  points: 4
  why: Sales copy, which could be said of almost anything.
  fix: Say what it does, with a detail that a reader could check.
  patterns:
    - |-
      (thoughtfully|meticulously|expertly|beautifully|lovingly|precision)[- ](designed|crafted|curated|engineered)|
      (designed|built|crafted|engineered|made) with ({word} ){1,3}in mind|
      (designed|built|engineered) (to (last|impress|perform|keep up|elevate|empower|delight)|for the way)
    - |-
      punch(es|ing)? (well |far )?above (its|their) (weight|price)|packs? an? (\w+ )?punch|bang for (your|the) buck|
      (ticks?|checks?) (all the( right)?|every) box(es)?(?! (in|on|that)\b)|
      (won't|without|doesn't) break(ing)? the bank|(hits?|the|that) sweet spot|best of both worlds
    - |-
      without (sacrificing|compromising( on)?|skimping on|the (hassle|guesswork|fuss|headache|bulk))|
      takes? the (guesswork|hassle|stress) out|(hassle|fuss|worry|guilt)-free|peace of mind|at your fingertips|
      (with|in) just a few (clicks|taps)
    - |-
      say (goodbye|hello) to|gone are the days|(is|are) a thing of the past|
      ^(meet|introducing) (the|your) (new|all-new|next)|
      your new ({word} )?(favou?rite|go-to|best friend|obsession|staple)|
      (secret weapon|unsung hero|holy grail|no-brainer|must-haves?|showstopper|crowd-pleaser)
    - |-
      (where it|really|truly) (\w+ly )?shines|stands? out from the (crowd|pack|rest)|
      (in a|a) (league|class) of its own|hard to beat|second to none|(raises?|raising) the bar|
      sets? (a|the) new (standard|benchmark)|(doesn't|does not|won't) disappoint|steals? the show|star of the show
    - |-
      (the|a|your) perfect (balance|blend|companion|choice|addition|combination|mix|solution|partner|way to|gift)|
      (form|style|beauty) (and|meets) (function|substance)|(sleek|premium|elevated), (modern|minimalist)|
      (sleek|premium) (design|feel|look|finish|materials)|feels? (premium|luxurious|effortless)|
      (discover|experience) the {praised}
    - |-
      (blazing|lightning)[- ](fast|quick)|buttery[- ]smooth|whisper-quiet|rock-solid|next-level|
      feature-(packed|rich)|
      (packed|bursting|brimming|loaded) with (flavou?r|features|nutrients|protein|antioxidants|goodness|character|charm|life)
    - |-
      so you can (focus on|spend (more|less) time|get back to)|work smarter|
      (fits?|slots?|integrates?) (seamlessly|effortlessly)|level up your|up your \w+ game|
      (transform|reimagine|redefine)s? (your|the way|how|what)
    - |-
      (a|an) (solid|great|excellent|smart|fantastic|compelling|strong|top) (choice|option|pick|contender|all-rounder|investment) (for|if|that)|
      for (anyone|those) (looking|seeking) (to|for)|gets? the job done|(we've|we have) rounded up|
      find the (right|perfect) (fit|one|match)
    - |-
      (handles?|tackles?) ({word} ){1,4}with ease|standout features?|
      (delivers?|offers?) (impressive|exceptional|outstanding|excellent|incredible) \w+|
      in an? (compact|sleek|small|tiny|polished|affordable) package|the (ideal|right) balance (of|between)
    - |-
      melt-in-your-mouth|mouth-?watering|(hug|comfort) in a (bowl|mug)|at its (finest|best)|
      (coming|come) back for (more|seconds)|powerhouse|(your|the) taste buds|to perfection|
      (work|works) (its|their) magic|where the magic happens|weeknight (hero|staple|winner|rotation)
  suggest:
    (?:blazing|lightning)[- ](fast|quick): \1
    whisper-quiet: quiet
    (?:a|the) perfect (balance|blend|companion|choice|addition|combination|mix|solution|gift|way to): a good \1
    without (?:sacrificing|compromising( on)?|skimping on): without losing
    gets the job done: works
    (?:really|truly) shines(?=[.,]| (in|at|when|with|as) ): excels
    (?:an?) (?:solid|great|excellent|smart|fantastic|compelling|strong|top) (choice|option|pick) (for|if|that): a good \1 \2
  examples:
    match: [The kettle punches above its weight., It was made with small kitchens in mind.]
    no_match: [The kettle boils a litre in three minutes., She punches the clock at six.]
    suggested:
      The drive is lightning-fast.: The drive is fast.

- id: press-release-cliche
  category: voice
  points: 3
  why: A press release's phrase, which praises and reports nothing.
  fix: Say what was done, and for whom.
  patterns:
    - (thrilled|delighted|proud|humbled|hono(u)?red|beyond excited)( and \w+)? to (announce|share|unveil|introduce|welcome|partner)
    - |-
      (?<=, )an? (pioneer|leader|innovator|trailblazer) in|
      (?<=, )(a|the) (global |world's |nation's )?(leading|premier|trusted) ({word} ){0,3}(provider|supplier|platform|manufacturer|developer|innovator|partner)|
      an? (global|recogni[sz]ed|industry|trusted) leader in
    - |-
      (industry|market|category|world)-(leading|defining|first)|best-in-class|first-of-its-kind|future-(proof|ready)|
      enterprise-grade|mission-critical|turnkey|award-winning
    - |-
      (innovative|cutting-edge|end-to-end|tailored|comprehensive|scalable|holistic|transformative|intelligent|sustainable) solutions?|
      (comprehensive|full|robust|powerful) suite of
    - |-
      (unwavering|ongoing|continued|deep|shared|steadfast|long-?standing|relentless) (commitment|dedication|pursuit|focus)|
      (commitment|dedication) to (excellence|innovation|quality|sustainability|delivering|providing|empowering)
    - |-
      (uniquely|well|ideally|perfectly|better)[- ](positioned|poised) (to|for)|
      poised (to|for) (transform|reshape|redefine|revolutioni[sz]e|disrupt|growth|become)|proven track record|
      (single|unified), (intuitive|unified|seamless|powerful)|
      (ai|data)-(powered|driven) (insights|solutions?|platform)|strategic (partnership|vision|priorit(y|ies))
    - |-
      (drive|drives|driving|deliver|delivers|delivering|unlock|unlocks|unlocking) ({word} )?(innovation|value|impact|growth|efficiency|efficiencies|outcomes|success|excellence)|
      unlock{s} (the next|new|a new|greater|deeper|real)
    - |-
      (exciting|new|next|bold) (new )?(chapter|era|frontier)|
      (significant|major|important|key|exciting) (milestone|leap|step) (in|for|forward|toward)|
      (evolving|changing|unique|growing) needs of|
      (businesses|teams|organi[sz]ations|companies) of (all|every) sizes?
    - |-
      (couldn't|could not) be more (excited|thrilled|proud)|
      accelerat{e} (innovation|growth|{their} (mission|growth|journey))|
      (measurable|meaningful|tangible|lasting) (results|impact|value|outcomes)
    - |-
      empower(s|ing)? ({word} ){0,2}(\w+s|you|people) to|(brings?|bringing) (a wealth of|deep expertise)|
      (wealth of|deep|unmatched) (experience|expertise)|(grateful|thankful) for (the|this) (journey|opportunity)
  suggest:
    empower(s)? ((?:{word} ){1,3}to): help\1 \2
  examples:
    match: ["Fenn, a leading provider of hinges, has moved.", We are thrilled to announce a new depot.]
    no_match: [Fenn makes hinges., The leading runner fell.]
    suggested:
      The app empowers tenants to report leaks.: The app helps tenants to report leaks.

- id: pundit-cliche
  category: hard_tells
  points: 2
  why: A commentator's phrase, which sounds like analysis and holds none.
  fix: Say what happened, or what would decide it.
  patterns:
    - |-
      (tells?|told) (only |just )?(part|half) of the story|(only|just) (part|half) of the (story|picture|equation)|
      tells? (a (different|\w+er|more \w+|similar|familiar|clear)|the (real|whole|full)) story|
      paints? an? ({word} ){1,2}picture|speaks? (volumes|for (itself|themselves))
    - |-
      (the|most of the|all the) heavy lifting|mov{e} the needle|table stakes|
      (?<=our |your |their |\ba |its )north star|force multiplier|inflection point(?! (at|of|is|where)\b)|sea change|
      tectonic shift|seismic shift|the new normal|elephant in the room|canary in the coal ?mine|silver bullet|
      (growth|data|content|powerful) flywheel|flywheel effect
    - |-
      (is|are) here to stay|(isn't|aren't) going (anywhere|away)|writing is on the wall|(the )?jury is still out|
      all eyes (are|will be|now turn) (on|to)|
      (?<=is |are |stands |stand |self |now |has |have )(at|reached) a crossroads|the clock is ticking|
      (being|get|getting|be) left behind|ahead of the curve|(window|gap) is (closing|narrowing)
    - |-
      (the )?stakes (are|remain|could not be|couldn't be|have never been) (high|higher|enormous|real)|
      (matters?|important|relevant|urgent|critical|essential|pressure) (now )?(more )?than ever|
      (has|have) never been (more \w+|easier|greater|clearer)
    - |-
      (the )?coming (weeks|months|years) will (\w+ )?(tell|show|test|reveal|determine|be)|
      (time|history) will (tell|judge)|(remains?|is) an open question|(more questions than answers)|
      what (happens|comes) next (will|depends|is)|what('s| is) (clear|certain) is|
      ^whether {gap} (will depend|depends on|is another|is far from)|the hard part (starts|begins|comes)|
      a more (complicated|complex|nuanced) (reality|picture|story)
    - |-
      ^(but |still, )?not everyone (is|was) (convinced|on board|sold|happy|celebrating)|
      (can't|couldn't) come soon enough|(numbers|data|figures) tells? the story|signals? a (\w+ )?shift
    - |-
      cautious(ly)? optimis(m|tic)|signs of life|
      (fewer|significant|economic|macro\w*|regulatory|structural) (head|tail)winds|cuts both ways|
      (rewrit{e}|rewrote) the (rules|playbook)|flip(s|ped|ping)? the script|
      (a|the) (masterclass|master class|love letter|blueprint|playbook) (in|to|for)
    - |-
      quiet(ly)? (revolution|power|crisis|shift|work|confidence|kind|magic|reshap\w+|transform\w+|becom\w+|became|undo\w*|erod\w+|kill\w+|drain\w*|sabotag\w+|rewrit\w+|hold\w*|work\w+|chang\w+)|
      (earns?|earned) (its|their) (place|keep)|(is|are) doing (a lot of|real|the) (\w+ )?work|a feature, not a bug|
      your superpower|is a superpower|hits? different(ly)?
  suggest:
    (the|most of the|all the) heavy lifting: \1 work
    inflection point: turning point
    signals a (\w+ )?shift: shows a \1change
    moves the needle: makes a difference
  examples:
    match: [The totals paint a worrying picture., Home working is here to stay.]
    no_match: [She paints a picture each week., The clock is slow.]
    suggested:
      Two pumps do the heavy lifting.: Two pumps do the work.

- id: interested-survey
  category: sourcing
  points: 4
  in_names: true
  unless_cited: true
  detector: detectors.self_sourced
  why: The only source for this figure is the party that gains from it.
  fix: Say how many were asked and link to the results, or find an independent figure.
  patterns:
    - |-
      (the (company|firm|brand|startup|vendor|maker|retailer|developer)'s( own)?|its own|(an? )?(internal|in-house|proprietary|company-(commissioned|funded|sponsored)))
      ({word} ){0,2}(survey|poll|study|research|data|testing|tests|analysis|figures)(?=[^.!?\n]{0,160}\d ?(%|percent|per cent|x\b|times))
    - (?:survey|poll|study|research) (commissioned|conducted|funded|sponsored|run) by the (company|firm|brand|startup|vendor|retailer)(?=[^.!?\n]{0,160}\d ?(%|percent|per cent))
    - (in|according to) an? (recent )?(company|customer|user) (survey|poll)(?=[^.!?\n]{0,160}\d ?(%|percent|per cent))
    - (staff|officials|managers|management|owners?|company|firm|brand|makers?) (says?|said|claims?|reports?)(?= (that )?\d+(\.\d)? ?(%|percent|per cent) of ({word} )?{patrons}\b)
  examples:
    match:
      - In the company's own survey, 91% of buyers slept better.
      - Dozo today launched a pillow. A Dozo survey found that 91% of buyers slept better.
      - The makers say 91% of buyers slept better.
    no_match: ["In a Gallup survey, 41% of buyers slept better.", The company's own survey of the roof found damp.]
