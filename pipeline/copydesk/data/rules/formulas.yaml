# Sentence moulds and dead metaphors, into which any subject can be poured.

- id: formula
  category: hard_tells
  points: 2
  holds_names: true
  why: A sentence mould that a great many articles share.
  fix: Say the point straight, without the frame.
  patterns:
    - there('s| is) something (\w+ly |so |almost )?{word}( and {word})? about
    - |-
      ^{opener}the (secret|key|magic|trick|beauty|answer|genius|appeal) (of {words}{word} |to {words}{word} )?(lies in|is in the)|
      ^the key is \w+(?=\.)
    - (sounds?|seems?|may seem|might seem|may sound|might sound) (simple|small|obvious|harmless|minor|trivial|counterintuitive|tricky|basic|like a (small|minor) \w+), but
    - ^(on paper|on the surface|at first glance|in theory), {gap}\. ([^.!?\n]{1,90}\. )?(in (practice|reality)|but (look|dig|beneath|underneath)|look closer|dig deeper)
    - |-
      ^{opener}(beneath|behind|beyond) (the|every|all|that|its) {phrase} (lies|is|sits) an?|
      ^(look|dig) (a little )?(closer|deeper)(,| and)
    - ^from \w+ing {phrase} to \w+ing {phrase},|^from (?!\d){phrase} to {phrase}, (the|there's|there is|this|these|every|it)(?= )
    - |-
      ^{opener}what if (we('ve| have) (it|been)|you could|the|it|there|instead)(?=[^.!\n]{0,100}\?)|
      ^imagine (\w+ing|an?|if|this)|^forget (what|everything|about|the)
    - |-
      ^most (people|teams|leaders|founders|companies|of us) (think|assume|believe|treat|never|don't|quit|get|spend|focus|wait)|
      ^we (tend to|often|like to|'ve been (told|taught)) (think|treat|assume|picture|talk|forget)|
      ^when (we|you|most people) think (of|about)
    - the (short )?answer is an? (resounding|qualified|emphatic)|^the short answer[:?]
    - |-
      come for {phrase},? (but |and )?(you |you'll )?stay for|as (\w+) as it is \w+(?=[.,])|
      as good as it (looks|tastes|sounds|performs)|equal parts \w+(,| and)|part \w+, part \w+
    - |-
      (isn't|is not|aren't|not) without (its|their) (\w+)|(is|are) (not|n't) for (everyone|the faint)|
      not for the faint|(isn't|is not) reserved for
    - |-
      (is|are) half the (battle|fun|magic|charm|point)|(is|are) non-negotiable|(is|are) your (best )?friend|
      (is|are) (key|king|everything)(?=[.!])|
      (is|are) where (things|it|the \w+) (gets?|really|begins?|happens?|lives?)
    - |-
      (and|but) (sometimes|maybe|perhaps|honestly|somehow|for now|in the end),? that('s| is) (more than )?(enough|all|everything|the point|exactly|what)|
      (is|are|it's) (only just|only|just) getting started
    - |-
      ^(it )?turns out,|^(so )?the next time you|^so (go ahead|go on|consider this|lace up|grab|take (a|the|that))|
      ^remember:|^remember,(?= (it's|there's|every|the (goal|key|best)|consistency|progress|small))|
      ^by following (these|this|a few)
    - |-
      you('ll| will) (love|never (go back|look at|want)|wonder (how|why)|thank (me|yourself)|be (glad|hooked)|already be|find yourself)|
      ^once you (try|taste|experience|see it)
    - |-
      (?<=, |—|— )one ({word} )?(\w+) at a time(?=[.!])|(toward|towards|into) a (future|world) (where|in which)|
      what (they|you|we|it) (do|does) best|the best time to \w+ (was|is)
    - |-
      ^in this ({word} )?(guide|article|post),? (we'll|we will|you'll|i'll) (walk|break|learn|discover)|
      ^(both|two things) (can|may) be (true|right)
    - |-
      ^imagine(?= (you|your|we|that|the)\b)|
      ^by \w+ing(?= {gap}, (you|we|developers|teams|businesses|organi[sz]ations|companies) (can|will)\b)
  suggest:
    ^(?:it )?turns out(?=, \w): ""
    ^remember(?=[,:] \w): ""
    (the (?:short )?answer is) an? \w+(?= yes| no): \1
    (?:isn't|is not) without its (\w+): has its \1
  examples:
    match:
      - There's something soothing about a tidy shed.
      - Come for the pies, stay for the gossip.
    no_match: [There is something about it in the minutes., The lid was too tight and it cracked.]
    suggested:
      "Remember: glue takes a day.": Glue takes a day.

- id: dead-metaphor
  category: voice
  points: 2.5
  weak: true
  pool: rhetoric
  why: A figure of speech so worn that it no longer calls up a picture.
  fix: Say the literal thing.
  patterns:
    - |-
      kick{s} the can|fault lines|balancing act|(walk{s}|on) a (tightrope|fine line)|uphill (battle|climb)|
      growing pains|tipping point|wild card|litmus test|bellwether|moment of reckoning|a reckoning|domino effect|
      slippery slope|zero-sum|stretched thin|(laid|lays|laying) bare|into (sharp )?(focus|relief)|
      (take|takes|took|taking) cent(er|re) stage|under the (radar|microscope)|^under the hood|front and cent(er|re)
    - |-
      (gain|gains|gained|gaining|building|builds|strong) (\w+ )?(traction|momentum)|doubl{e} down|lean{s} into|
      head-on|low-hanging fruit|deep dive|mov{e} the goalposts|level the playing field|
      (connect|connects|connecting) the dots|cut(s|ting)? through the noise|do more with less|reinvent{s} the|
      out of the equation|piece of the puzzle|missing piece|(miss|misses|missing|see) the bigger picture|bold step|
      (ahead|out) of the (game|pack)
    - |-
      hid(ing|den) in plain sight|works? wonders|silent killer|hard to (ignore|overstate|argue with)|
      (adds?|add) up (fast|quickly|over time)|pays? (off big|dividends|for itself)|swears? by|safety net|
      weather (the|any|whatever)|(whatever|anything) life throws|put(s|ting)? your \w+ to work|while you sleep|
      take (back )?control of your|(that|the) first step(?=[.!]| toward)|(in|for) the long (run|haul|game)|
      in your (toolkit|toolbox|arsenal|back pocket)
    - |-
      ties? (it all|everything) together|(a )?whole (new|other) level|depth of flavou?r|every last (drop|bite|crumb)|
      (even )?the pickiest|a (burst|pop|symphony|explosion) of (flavou?r|colou?r|freshness)|
      (sure|guaranteed) to (please|impress|delight|become)|
      worth (every|the) (step|effort|trip|detour|wait|splurge|climb|hype)|every detail|attention to detail
    - |-
      under your skin|fairy[- ]?tale|(heart|soul) of the (city|town|island|village|region)|heart and soul|
      a sense of (place|wonder|calm|community)|reward yourself|breath of fresh air|stand the test of time|
      breath{e} new life
    - |-
      sit(ting)? with (that|it|this|the (discomfort|feeling|question|uncertainty|grief|silence))|hold(ing)? space|
      permission (slip|to (rest|slow|stop))|in the thick of it|
      been thinking a lot about|stayed with me|stuck with me|more than you know|comfort zone|doing the work(?=\.)|
      (your|my|our) {word} journey(?! (to|from|time|home|takes|took|by)\b)|best version of|
      best thing that ever happened
  suggest:
    head-on(?! (collision|crash)): directly
    stretched thin: overstretched
    (laid) bare: exposed
    hard to ignore: plain
    pays (?:off big|dividends): pays off
    (?:sure|guaranteed) to (\w+): likely to \1
    take (?:back )?control of your: manage your
  examples:
    match: [The budget kicks the can down the road., Oil works wonders on a hinge.]
    no_match: [He kicks the ball., The journey takes an hour.]
    suggested:
      The audit laid bare the waste.: The audit exposed the waste.

- id: ready-made-turn
  category: hard_tells
  points: 2.5
  holds_names: true
  why: A turn of thought that comes ready-made, whatever the subject.
  fix: Give the fact that is true of this subject alone.
  patterns:
    - with great \w+ comes
    - (is|are) no longer (just )?(an? (distant|futuristic|far-off|niche|luxury|nice-to-have|buzzword|question of)|optional|science fiction)
    - (is|are) as much about {phrase} as
    - (it's|it is) (easy|not hard) to see why|(?<=, |— |—)and for good reason
    - ^(i|we) used to (think|believe) {claim}\. (now|then|i was)
    - ^until next (time|week),
    - (scent|smell|aroma) of {phrase} (drift|waft|fill|hang|mingle|linger)(s|ing)?
    - |-
      ^as (the sun (sets|dips|rises|begins)|(dusk|night|evening) (falls|settles))|
      (locals|residents) and (visitors|tourists) (alike|mingle)
  examples:
    match: [A permit is no longer optional.]
    no_match: [The shelf is within reach of a child., The next two weeks will be wet.]
