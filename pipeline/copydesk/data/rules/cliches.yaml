# The ready-made phrases of each trade. Each could be said of any place, product or firm.

- id: travel-cliche
  category: voice
  points: 4
  filler: true
  why: A brochure's phrase, which could be said of any place.
  fix: Say what a visitor finds here and nowhere else.
  patterns:
    - (tucked|nestled){a_setting} (away|into|between|among|amid|beneath|behind|along|in)|^(perched|cradled|framed){a_setting} (on|above|atop|high|by|between)|^tucked away
    - (that|where) time (forgot|(seems to |has )?(stands?|stood|slows?|stops?|moves?)( still| down)?)|(frozen|lost|suspended) in time|step(s|ping)? back in time|time (seems to )?(slows|slow down|stands? still)
    - (a world|worlds) (away|apart)|off the beaten (path|track)|best-kept secrets?|hustle and bustle|bucket[- ]list|(a|the) stone's throw|postcard-(perfect|worthy|pretty)|picture-perfect|instagram-worthy
    - (hidden|undiscovered|overlooked|true|real|underrated|unspoil(t|ed)) (gem|jewel|treasure|paradise|oasis)s?|(crown jewel|jewel in the crown|slice of (paradise|heaven))|(lover|foodie|hiker|shopper|photographer)('s|s') (paradise|dream)|an? (haven|paradise|mecca|playground) for
    - wears? (its|their) {word} (lightly|proudly|well|on)|steeped in(?= (\w+ )?(history|tradition|legend|culture|myth|lore|heritage|charm|centuries|folklore|mystery|romance))|(rich|storied) (past|history|heritage|tradition|culture)|old-world|(timeless|rustic|quiet|untouched|natural|rugged|raw|understated|unspoil(t|ed)) {praised}
    - where ({word} ){1,3}meets?(?= ({word} ){0,2}{word}[.,\n])|(old|tradition|past|history) (and|meets) (the )?(new|modernity|present|innovation) (collide|meet|coexist|blend)|(city|land|place|study) (of|in) contrasts
    - (something|an option|options) for every (budget|taste|palate|travell?er|age|mood|occasion|style|kind|type)|(around|at) every (corner|turn)|every ({word} ){1,2}(tells|has|whispers) a story
    - sun-(drenched|kissed|soaked|dappled|warmed|bleached|baked)|crystal[- ]clear (waters?|seas?|lakes?)|(turquoise|azure|emerald|cerulean) (waters?|seas?)|(winding|charming|quaint|narrow) cobble(d|stone) \w+|(sweeping|panoramic|dramatic|jaw-dropping|spectacular) (views|vistas|landscapes|scenery)
    - (lose|immerse|treat) yourself|soak (up|in) the (atmosphere|views?|sun|history|culture|vibe)|(take|takes|took) your breath away|(steal|steals|capture) your heart|(stays?|lingers?) with you|long after (you|the last)|leave you (wanting|breathless|speechless)
    - (rewards?|invites?|asks?) (you to (slow|linger|stay|wander|pause)|(those|travell?ers|visitors) (who|willing)|the (curious|patient)|slow)|(slower|gentler|unhurried) (pace|rhythm)|the beating heart(?= of)|its beating heart|(adventure|magic|paradise) awaits|comes? alive
    - (begs?|begging|waiting) to be (explored|discovered|photographed|savou?red)|like an old friend|like (stepping|walking) (into|onto|through)|in every (stone|street|bite|sip|detail)|(welcome|peaceful|tranquil) (respite|escape|retreat)|time moves (differently|slowly|slower)|escape the (crowds|everyday|ordinary)
    - (seems? to|seemed to) (glow|breathe|whisper|float|hold its breath)|bathed in (\w+ )?(light|gold|sunlight|sunshine)|(vanished|bygone) (era|age|way|world)|the first thing you notice|(a|the) perfect (base|escape|getaway|retreat|backdrop|spot|place)
    - (crowds|tourists|visitors|travell?ers) flock to|^{enthusiasts}(?= (will|can|should|and))|(?<=for ){enthusiasts}|spoil(ed|t) for choice|^for the (more )?adventurous|^wash (it|them|it all) down with|^often overlooked(?= (in favou?r|by|for))|before (the (rest of the world|crowds|secret|word)|everyone else) (catch|arrive|find|get|discover|does)\w*
    - (you'll be|you're|you are|are) rewarded with|(photos|pictures|words) (\w+ )?(don't|can't|never|do not|cannot) do ({word} ){0,2}justice|(paint|paints|painting|bathing|turning) the {word} (in )?(shades|hues) of|in (shades|hues) of (gold|amber|pink|rose|orange)|(rise|rises|rising|plunge|plunges|plunging|tumble|tumbling) (dramatically|majestically)|(maze|warren|tangle) of (\w+ )?(streets|lanes|alleys|alleyways)
    - the only sounds? (is|are|you'll hear)|life (here )?(moves|unfolds|slows) (at|to|down)|(chaos|noise|stress|bustle) of (the city|modern life|everyday life|daily life)|planning your (return|next (trip|visit))|never want to leave|(watch|watching) the world go by|as far as the eye can see|feast (your eyes|for the)|wanderlust
    - (doesn't|does not) (shout(?=[.,;]| for)|try to impress|reveal itself all)
  suggest:
    (?:tucked|nestled) (?:into|in)(?= ): set in
    (?:tucked|nestled) away(?= (in|on|among|behind) ): set
    perched (on|above|high): set \1
    steeped in: rich in
    (the|its) beating heart: \1 heart
    winding (cobble\w+ \w+): \1
    (?:tucked|nestled) (between|among|amid|beneath|behind|along): set \1
    (?:charming|quaint) (cobble\w+ \w+): \1
    (?:sweeping|panoramic) (views): wide \1
    crystal[- ]clear: clear
    sun-(?:drenched|kissed|soaked): sunny
    (?:rich|storied) (past|history|heritage|tradition): long \1
    hustle and bustle: noise
    (?:a world|worlds) away(?= from): far
    a stone's throw(?= from| away): a short way
    (?:turquoise|azure|cerulean) (waters?|seas?): blue \1
    (?:timeless|rustic|quiet|untouched|natural|rugged|raw|understated) ({praised}): \1
    (?:dramatic|jaw-dropping|spectacular) (views|vistas|landscapes|scenery): \1
    (?:a|the) perfect (base|spot|place): a good \1
    sun-(?:dappled|warmed|bleached|baked){noun}: ""
    (?:picture|postcard)-perfect: pretty
    (?<=\bis |are |'s )off the beaten (?:path|track): little visited
    (?:hidden|undiscovered|overlooked|underrated) (?:gem|jewel|treasure)(s)?: little-known place\1
    (?:maze|warren|tangle) of ((?:\w+ )?\w+): network of \1
    (?:slower|gentler|unhurried) (?:pace|rhythm): slow pace
    (ris\w+|plung\w+|tumbl\w+) (?:dramatically|majestically): \1 steeply
    (crowds|tourists|visitors|travell?ers) flock to: \1 go to
  examples:
    match: [It is a village where time stands still., The coast is a birdwatcher's treat and a hiker's dream.]
    no_match: [He tucked the map in his coat., The ferry takes an hour.]
    suggested:
      The inn is tucked between two hills.: The inn is set between two hills.

- id: product-cliche
  category: voice
  points: 4
  filler: true
  why: Sales copy, which could be said of any product.
  fix: Say what it does, with a figure that a buyer could check.
  patterns:
    - (thoughtfully|meticulously|expertly|beautifully|lovingly|precision)[- ](designed|crafted|curated|engineered)|(designed|built|crafted|engineered|made) with ({word} ){1,3}in mind|(designed|built|engineered) (to (last|impress|perform|keep up|elevate|empower|delight)|for the way)
    - punch(es|ing)? (well |far )?above (its|their) (weight|price)|packs? an? (\w+ )?punch|bang for (your|the) buck|(ticks?|checks?) (all the( right)?|every) box(es)?(?! (in|on|that)\b)|worth every (penny|cent)|(won't|without|doesn't) break(ing)? the bank|(hits?|the|that) sweet spot|best of both worlds
    - without (sacrificing|compromising( on)?|skimping on|the (hassle|guesswork|fuss|headache|bulk))|takes? the (guesswork|hassle|stress) out|(hassle|fuss|worry|guilt)-free|peace of mind|at your fingertips|(with|in) just a few (clicks|taps)
    - say (goodbye|hello) to|gone are the days|(is|are) a thing of the past|^(meet|introducing) (the|your) (new|all-new|next)|your new ({word} )?(favou?rite|go-to|best friend|obsession|staple)|(secret weapon|unsung hero|holy grail|no-brainer|must-haves?|showstopper|crowd-pleaser)
    - (where it|really|truly) (\w+ly )?shines|stands? out from the (crowd|pack|rest)|(in a|a) (league|class) of its own|hard to beat|second to none|(raises?|raising) the bar|sets? (a|the) new (standard|benchmark)|(doesn't|does not|won't) disappoint|steals? the show|star of the show
    - (the|a|your) perfect (balance|blend|companion|choice|addition|combination|mix|solution|partner|way to|gift)|(form|style|beauty) (and|meets) (function|substance)|(sleek|premium|elevated), (modern|minimalist)|(sleek|premium) (design|feel|look|finish|materials)|feels? (premium|luxurious|effortless)|(discover|experience) the {praised}
    - (blazing|lightning)[- ](fast|quick)|buttery[- ]smooth|whisper-quiet|rock-solid|next-level|feature-(packed|rich)|(packed|bursting|brimming|loaded) with (flavou?r|features|nutrients|protein|antioxidants|goodness|character|charm|life)
    - so you can (focus on|spend (more|less) time|get back to)|(focus on|time for) what (really |truly )?matters( most)?|work smarter|(fits?|slots?|integrates?) (seamlessly|effortlessly)|level up your|up your \w+ game|(transform|reimagine|redefine)s? (your|the way|how|what)
    - (a|an) (solid|great|excellent|smart|fantastic|compelling|strong|top) (choice|option|pick|contender|all-rounder|investment) (for|if|that)|for (anyone|those) (looking|seeking) (to|for)|(can't|cannot|hard to) go wrong|gets? the job done|(we've|we have) rounded up|find the (right|perfect) (fit|one|match)
    - (handles?|tackles?) ({word} ){1,4}with ease|standout features?|(delivers?|offers?) (impressive|exceptional|outstanding|excellent|incredible) \w+|in an? (compact|sleek|small|tiny|polished|affordable) package|the (ideal|right) balance (of|between)
    - melt-in-your-mouth|mouth-?watering|(hug|comfort) in a (bowl|mug)|at its (finest|best)|(coming|come) back for (more|seconds)|powerhouse|(your|the) taste buds|to perfection|(work|works) (its|their) magic|where the magic happens|weeknight (hero|staple|winner|rotation)
  suggest:
    (?:thoughtfully|meticulously|expertly|lovingly) (designed|engineered|crafted): \1
    (?:blazing|lightning)[- ](fast|quick): \1
    buttery[- ]smooth: smooth
    whisper-quiet: quiet
    rock-solid: reliable
    (?:a|the) perfect (balance|blend|companion|choice|addition|combination|mix|solution|gift|way to): a good \1
    (?:delivers|offers) (?:impressive|exceptional|outstanding|excellent|incredible) (\w+): has good \1
    standout (features?): best \1
    ((?:handles?|tackles?) (?:{word} ){1,4})with ease: \1easily
    (?:packed|bursting|brimming|loaded) with(?= ): full of
    (fits?|slots?|integrates?) \w+ly: \1
    without (?:sacrificing|compromising( on)?|skimping on): without losing
    (?:ticks|checks) (?:all the( right)?|every) box(?:es)?: meets every need
    worth every (?:penny|cent): worth the price
    bang for (?:your|the) buck: value
    (?:won't|doesn't) break the bank: is affordable
    without breaking the bank: cheaply
    peace of mind: reassurance
    gets the job done: works
    (?:really|truly) shines: excels
    where it (?:\w+ly )?shines: where it excels
    at your fingertips: to hand
    mouth-?watering{noun}: ""
    (?<=cooked |grilled |baked |roasted )to perfection: well
    (?:hassle|fuss)-free: easy
    second to none: excellent
    star of the show: best part
    (?:designed|built|crafted|engineered|made) with ((?:{word} ){0,2}{word}) in mind: made for \1
    (?:in )?a (?:league|class) of its own: the best
    punches (?:well |far )?above its (?:weight|price): does well
    (?:sleek|premium) (design|look|finish): \1
    (?:an?) (?:solid|great|excellent|smart|fantastic|compelling|strong|top) (choice|option|pick) (for|if|that): a good \1 \2
    for (?:anyone|those) (?:looking|seeking) to: to
    hard to beat: very good
    (?:doesn't|does not) disappoint: is good
    packs an? (?:\w+ )?punch: is strong
    (?:the|that) sweet spot: the balance
    no-brainer: easy choice
    (is|are) a thing of the past: \1 gone
    the (?:ideal|right) balance (of|between): a balance \1
    must-have{noun}: essential
    steals the show: stands out
  examples:
    match: [The kettle punches above its weight., It was made with small kitchens in mind.]
    no_match: [The kettle boils a litre in three minutes., She punches the clock at six.]
    suggested:
      The drive is lightning-fast.: The drive is fast.

- id: press-release-cliche
  category: voice
  points: 4
  why: A press release's phrase, which praises the firm and reports nothing.
  fix: Say what was done, for whom, and at what cost.
  patterns:
    - (thrilled|delighted|proud|humbled|hono(u)?red|beyond excited)( and \w+)? to (announce|share|unveil|introduce|welcome|partner)|(proudly|today) (announces|unveils)
    - (?<=, )an? (pioneer|leader|innovator|trailblazer) in|(?<=, )(a|the) (global |world's |nation's )?(leading|premier|trusted) ({word} ){0,3}(provider|supplier|platform|manufacturer|developer|innovator|partner)|an? (global|recogni[sz]ed|industry|trusted) leader in
    - (industry|market|category|world)-(leading|defining|first)|best-in-class|first-of-its-kind|next-generation|purpose-built|future-(proof|ready)|enterprise-grade|mission-critical|turnkey|award-winning
    - (innovative|cutting-edge|end-to-end|tailored|comprehensive|scalable|holistic|transformative|intelligent|sustainable) solutions?|(comprehensive|full|robust|powerful) suite of
    - (unwavering|ongoing|continued|deep|shared|steadfast|long-?standing|relentless) (commitment|dedication|pursuit|focus)|(commitment|dedication) to (excellence|innovation|quality|sustainability|delivering|providing|empowering)|(is|are) (dedicated|committed) to (delivering|providing|empowering|helping|transforming)
    - (uniquely|well|ideally|perfectly|better)[- ](positioned|poised) (to|for)|poised (to|for) (transform|reshape|redefine|revolutioni[sz]e|disrupt|growth|become)|on a mission to(?= (?-i:[a-z])(?!he ))|proven track record|(single|unified), (intuitive|unified|seamless|powerful)|(ai|data)-(powered|driven) (insights|solutions?|platform)|strategic (partnership|vision|priorit(y|ies))
    - (drive|drives|driving|deliver|delivers|delivering|unlock|unlocks|unlocking) ({word} )?(innovation|value|impact|growth|efficiency|efficiencies|outcomes|success|excellence)|unlock{s} (the next|new|a new|greater|deeper|real)
    - (exciting|new|next|bold) (new )?(chapter|era|frontier)|(significant|major|important|key|exciting) (milestone|leap|step) (in|for|forward|toward)|(evolving|changing|unique|growing) needs of|(businesses|teams|organi[sz]ations|companies) of (all|every) sizes?
    - (couldn't|could not) be more (excited|thrilled|proud)|accelerat{e} (innovation|growth|{their} (mission|growth|journey))|(measurable|meaningful|tangible|lasting) (results|impact|value|outcomes)
    - empower(s|ing)? ({word} ){0,2}(\w+s|you|people) to|(brings?|bringing) (a wealth of|deep expertise)|(wealth of|deep|unmatched) (experience|expertise)|(grateful|thankful) for (the|this) (journey|opportunity)
  suggest:
    (?:innovative|cutting-edge|holistic|transformative) (solutions?): \1
    (?:unwavering|steadfast|relentless|deep) (commitment|dedication|pursuit|focus): \1
    (?:comprehensive|robust|powerful) suite of: set of
    empower(s)? ((?:{word} ){1,3}to): help\1 \2
    next-generation: new
    (?:uniquely|well|ideally|perfectly)[- ](?:positioned|poised) to: able to
    (?:ongoing|continued|shared|long-?standing) (commitment|dedication|focus): \1
    (?:measurable|meaningful|tangible) (results|impact|value|outcomes): \1
    (?:proudly|today) (announces|unveils): \1
    proven track record: record
    wealth of (experience|expertise): lot of \1
    (?<=\ba |the |its |our |'s )(?:(?:industry|market|category|world)-(?:leading|defining)|best-in-class){noun}: ""
  examples:
    match: ["Fenn, a leading provider of hinges, has moved.", We are thrilled to announce a new depot.]
    no_match: [Fenn makes hinges., The leading runner fell.]
    suggested:
      The app empowers tenants to report leaks.: The app helps tenants to report leaks.

- id: pundit-cliche
  category: hard_tells
  points: 3
  filler: true
  why: A commentator's phrase, which sounds like analysis and holds none.
  fix: Say what happened, or what would decide it.
  patterns:
    - (tells?|told) (only |just )?(part|half) of the story|(only|just) (part|half) of the (story|picture|equation)|tells? (a (different|\w+er|more \w+|similar|familiar|clear)|the (real|whole|full)) story|paints? an? ({word} ){1,2}picture|speaks? (volumes|for (itself|themselves))
    - (the|most of the|all the) heavy lifting|mov{e} the needle|table stakes|(?<=our |your |their |\ba |its )north star|force multiplier|inflection point(?! (at|of|is|where)\b)|sea change|tectonic shift|seismic shift|the new normal|elephant in the room|canary in the coal ?mine|silver bullet|(growth|data|content|powerful) flywheel|flywheel effect
    - (is|are) here to stay|(isn't|aren't) going (anywhere|away)|writing is on the wall|(the )?jury is still out|all eyes (are|will be|now turn) (on|to)|(?<=is |are |stands |stand |self |now |has |have )(at|reached) a crossroads|the clock is ticking|(being|get|getting|be) left behind|ahead of the curve|(window|gap) is (closing|narrowing)
    - (the )?stakes (are|remain|could not be|couldn't be|have never been) (high|higher|enormous|real)|(matters?|important|relevant|urgent|critical|essential|pressure) (now )?(more )?than ever|(has|have) never been (more \w+|easier|greater|clearer)
    - (the )?coming (weeks|months|years) will (\w+ )?(tell|show|test|reveal|determine|be)|(time|history) will (tell|judge)|(remains?|is) an open question|(more questions than answers)|what (happens|comes) next (will|depends|is)|what('s| is) (clear|certain) is|^whether {gap} (will depend|depends on|is another|is far from)|the hard part (starts|begins|comes)|a more (complicated|complex|nuanced) (reality|picture|story)
    - (part of|reflects?|signals?|points? to|speaks to|amid) an? (broader|larger|wider|deeper|growing) (trend|shift|pattern|movement|reckoning|truth|push|debate|tension|question|problem)|(beneath|behind) the (headlines?|numbers|hype)|^{opener}(beneath|below) the surface(?=,)
    - ^(but |still, )?not everyone (is|was) (convinced|on board|sold|happy|celebrating)|^(but |still, |yet |however, )?(challenges|questions|hurdles|risks) remain|(can't|couldn't) come soon enough|(numbers|data|figures) tells? the story|signals? a (\w+ )?shift
    - cautious(ly)? optimis(m|tic)|signs of life|(fewer|significant|economic|macro\w*|regulatory|structural) (head|tail)winds|cuts both ways|(rewrit{e}|rewrote) the (rules|playbook)|flip(s|ped|ping)? the script|(a|the) (masterclass|master class|love letter|blueprint|playbook) (in|to|for)
    - quiet(ly)? (revolution|power|crisis|shift|work|confidence|kind|magic|reshap\w+|transform\w+|becom\w+|became|undo\w*|erod\w+|kill\w+|drain\w*|sabotag\w+|rewrit\w+|hold\w*|work\w+|chang\w+)|(earns?|earned) (its|their) (place|keep)|(is|are) doing (a lot of|real|the) (\w+ )?work|a feature, not a bug|your superpower|is a superpower|hits? different(ly)?
  suggest:
    (the|most of the|all the) heavy lifting: \1 work
    quietly (\w+): \1
    (?:sea change|(?:tectonic|seismic) shift): big change
    inflection point: turning point
    (is|are) here to stay: will last
    cautiously optimistic: hopeful
    signals a (\w+ )?shift: shows a \1change
    table stakes: expected
    silver bullet: cure-all
    moves the needle: makes a difference
    move the needle: make a difference
    the new normal: usual
    ahead of the curve: ahead
    (?:is|remains) an open question: is not known
    earns its (?:place|keep): is useful
    (reflects?|signals?|part of) an? (?:broader|larger|wider) (trend|shift|pattern): \1 a \2
    (?:tells?|told) (?:only |just )?(?:part|half) of the story: can mislead
    ((?:matters?|important|relevant|urgent|critical|essential)) (?:now )?more than ever: \1
    (?:significant|economic|macro\w*|regulatory|structural) headwinds: difficulties
    paints an? ({word}) picture(?=[.,]): looks \1
    cautious optimism: some hope
    signs of life: improvement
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
  detector: self_sourced
  why: The only source for this figure is the party that gains from it.
  fix: Say how many were asked and link to the results, or find an independent figure.
  patterns:
    - |-
      (the (company|firm|brand|startup|vendor|maker|retailer|developer)'s( own)?|its own|(an? )?(internal|in-house|proprietary|company-(commissioned|funded|sponsored)))
      ({word} ){0,2}(survey|poll|study|research|data|testing|tests|analysis|figures)(?=[^.!?\n]{0,160}\d ?(%|percent|per cent|x\b|times))
    - (?:survey|poll|study|research) (commissioned|conducted|funded|sponsored|run) by the (company|firm|brand|startup|vendor|retailer)(?=[^.!?\n]{0,160}\d ?(%|percent|per cent))
    - (?<=% |cent )of ({word} ){0,2}(customers|users|clients|testers) {gap}, according to (the (company|firm|brand|startup|vendor)|(company|internal) \w+)
    - (in|according to) an? (recent )?(company|customer|user) (survey|poll)(?=[^.!?\n]{0,160}\d ?(%|percent|per cent))
  examples:
    match:
      - In the company's own survey, 91% of buyers slept better.
      - Dozo today launched a pillow. A Dozo survey found that 91% of buyers slept better.
    no_match:
      - In a Gallup survey, 41% of buyers slept better.
      - The company's own survey of the roof found damp.
