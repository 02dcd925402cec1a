# Sentences that comment on the story, the reader or life, and hold no fact of their own.

- id: empty-verdict
  category: hard_tells
  points: 3
  why: It rates the facts before or after giving them, and adds none.
  fix: Cut it, and let the facts make the case.
  patterns:
    - ^{opener}the ({word} )?{matter}(, (however|though|of course),| here| for {words}{word})? (is|are|was|were|has been|have been|couldn't be) {judged}(?=[.:]|{dash}| and \w+\.)
    - (?<=, the |but the ){matter} (is|are|was|were) {judged}(?=[.:]|{dash})
    - |-
      (that|this|it) changes (everything|the (game|equation|math|calculus|conversation))|
      no small (ask|thing|task|matter|achievement|sum)|a small price to pay|(far|a long way) from alone
    - |-
      the (easy|hard) part\. the (hard|real|harder) \w+|
      ^{opener}(significant |serious )?(headwinds|obstacles|doubts|uncertaint(y|ies)) (remains?|persists?|looms?|lingers?)(?=[.,])
  examples:
    match: ["For growers, the lesson is stark.", "The reality, however, is messier."]
    no_match: [The signal is clear on the hill., The message was lost.]

- id: stock-pivot
  category: hard_tells
  points: 3
  why: It turns to the next point with a flourish, where the point would do.
  fix: Start with the next point.
  patterns:
    - (doesn't|don't|didn't|does not|do not) (stop|end) there
    - ^{opener}(this|that|here)('s| is) (exactly )?where (most|many|so many|a lot of|people|the (magic|fun|real|story|trouble))\b{phrase}(?=[.:])
    - ^(so )?here's (my|a|your) (gentle|small|little|quiet) (nudge|invitation|challenge|reminder)
    - (hit|hits) me (like|hard)|chang{e} (the (course|trajectory) of my|how i (think about|see|lead))
    - ^(ouch|oof|wrong|silence|crickets|boom|mind blown|and the (best|worst))\.
  examples:
    match: [The trouble doesn't stop there.]
    no_match: [Then there is a gate and a second stile to the left of it., The bus stops there.]

- id: trend-talk
  category: hard_tells
  points: 3
  why: It declares a trend or a turning point in words that would fit any.
  fix: Give the change, with its size and date.
  patterns:
    - |-
      (could|will|may|promises to|stands to|set to|about to) (\w+ly )?{upend}|
      (fundamentally|forever|completely) chang{e} (how|the way)|
      chang(e|es|ing) (how|the way) we (think|work|live|\w+ and)
    - |-
      (comes?|came|arrives?|lands?) at an? {fanfare} (moment|time|juncture|point)|
      (caps?|capping|capped|follows|after) (years|months|weeks|decades) of (heated|fierce|bitter|intense|contentious) \w+|
      a long time coming
    - (reach(es|ed|ing)?|to) new heights|(is|are) having a moment|(go|goes|gone|going|went) mainstream
    - |-
      ^what (began|started)( out| life)? as {gap} (has|have|is|quickly|soon) (\w+ )?(become|became|grown|evolved|turned|now)|
      ^once (an?(?! (day|week|month|year|hour|quarter)\b)(?= ({word} )?(niche|sleepy|humble|quiet|fringe|rare|luxury|novelty|curiosity|backwater|afterthought)\b)|considered|seen as|dismissed as|the (preserve|domain|stuff) of|confined to|reserved for) {phrase},(?= {words}{words}(is|are|has|have) )|
      the stuff of (science fiction|legend|dreams)
    - |-
      ^{opener}(that|this|the) (era|age)( of {words}{word})? is (over|ending|here|upon us|coming to an end)|
      ^(but )?those days are (over|gone)|days are numbered|^the race is on(?=\.| to )|
      (?<=and |but )it's already here
    - |-
      ^{opener}the (winners|losers) (will|won't) be|
      ^the (only |real |bigger )?question (now )?(is|isn't) (no longer|not (if|whether)|who|how (fast|quickly|soon|long))|
      (not|isn't) a (question|matter) of if|window (won't|will not) (stay|remain) open|
      the (road|path) (ahead|forward) (won't|will not|is|isn't|remains)
    - |-
      emerg{e} as an? (key|major|leading|serious|dominant|powerful|clear|critical) \w+|a force to be reckoned with|
      (lead|leads|leading) the charge|(is|are) taking (notice|note)(?=\.)|
      a (growing|rising) (wave|chorus|tide|breed) of|cracks (are|have) (\w+ ){0,2}(show|appear)\w*
    - |-
      (mark){s} an? (dramatic|stark|sharp|radical|sea) (departure|reversal|turn\w*|change)|
      (an )?increasingly (crowded|competitive|uncertain|complex|volatile) (market|field|space|environment|world)|
      (untapped|enormous|immense) (opportunity|potential)|reap the rewards|(watching|watched) closely(?=\.)
  examples:
    match: [What began as a stall has become a chain.]
    no_match: [The race is on Sunday., "Once a week, the bins are emptied."]

- id: homily
  category: hard_tells
  points: 3
  why: It preaches about people or life in general, and could close any essay.
  fix: Cut it, or say what happened to whom.
  patterns:
    - ^(and |but )?somewhere (along the way|between {phrase} and)
    - |-
      there('s| is) an? (particular|certain|strange|quiet|special|peculiar|specific) (kind of|sort of|comfort|beauty|freedom|joy|power|magic|dignity|grace)|
      (deeply|beautifully|wonderfully|messily|gloriously) (human|imperfect|ordinary|alive)
    - ^(lately,? )?i('ve| have) been (thinking (a lot )?about {phrase} (lately|a lot)|sitting with)
  examples:
    match: [There is a particular kind of quiet after rain.]
    no_match: [We live in a flat., Growth is 3% a year., Trust is a legal term here.]

- id: staged-concession
  category: hard_tells
  points: 3
  why: It grants a doubt that nobody raised, in order to wave it away.
  fix: Give the drawback or the merit, with its size.
  patterns:
    - (might|may|can) (sound|seem|look|feel) (like an? )?(\w+ly )?(intimidating|daunting|overwhelming|complicated|scary|tedious|extreme|silly|strange|odd|excessive|fancy|unassuming|modest|chore|luxury)( at first( glance)?)?(?=, but|{dash}but)
    - ^(it|they)('s not|'re not| isn't| aren't| is not| won't be) (cheap|glamorous|flashy|sexy|fancy|for everyone|revolutionary|exciting)(?=[,.] (but|it's|it is)|{dash}but)
    - ^don't (let {phrase} (fool|scare|put|deter)|be (fooled|put off|deceived) by)
    - ^not all {words}{word} are created equal
  examples:
    match: ["Bread can seem daunting at first, but it forgives."]
    no_match: [It may seem odd to a visitor., It's not cheap to run.]

- id: self-praise
  category: voice
  points: 4
  holds_names: true
  why: A promise that anyone could make in the same words.
  fix: Say what is on offer, and what a reader could check.
  patterns:
    - |-
      (hand-?crafted|crafted|made|baked|brewed|built|prepared|roasted|served|poured|designed) with (love|care|passion|heart|purpose|intention|precision)|
      labou?r of love|
      (ethically|responsibly|lovingly|carefully|thoughtfully) (sourced|selected|chosen|curated|hand-?picked)|
      (only )?the (finest|freshest|highest[- ]quality) (\w+ )?(ingredients|materials|beans|produce)
    - |-
      (our|a|the) (passionate|dedicated|friendly|talented|caring) (team|staff|professionals|experts)|
      (we're|we are) passionate about|(go|goes|going) (above and beyond|the extra mile)
    - |-
      tailored to (your|meet|suit|fit)|every step of the way|
      from (concept|idea|vision) to (completion|reality|launch|execution)|
      (bring|brings|bringing) your {words}to life|(turn|turns|turning) {words}(ideas|dreams|visions?) into reality|
      all-in-one (platform|solution|tool|app|workspace)
  examples:
    match: [Each loaf is baked with love.]
    no_match: [The loaf is baked with rye., You can see the difference in the second chart.]

- id: confiding
  category: hard_tells
  points: 3
  why: It performs closeness or reflection, in words that any newsletter could use.
  fix: Say what happened, and leave the feeling to the reader.
  patterns:
    - (its|their) own (kind|form|sort) of \w+(?=\.)
    - (small|quiet|ordinary|in-between) moments(?= (are|that|where|of)|\.)
  examples:
    match: [Waiting is its own kind of work.]
    no_match: [The lot was sold., Bring a coat to carry with you on the hill.]

- id: war-story
  category: hard_tells
  points: 2.5
  why: A beat from the usual tale of a problem, a fix and a moral.
  fix: Say what went wrong and what changed, or cut it.
  patterns:
    - (?<=, |\. |— |—)until (it|they) (didn't|doesn't|wasn't|isn't|don't|weren't)(?=\.)
    - ^every (\w+ ){1,2}(eventually|has that|knows (the|that|this))
    - (doesn't|don't|didn't|never) (disappear|go away|vanish)(e?s)?{pause}(it|they) (just |simply )?(moves?|shifts?|hides?|changes?)
    - right tool for the (right )?job
  examples:
    match: ["The cache worked, until it didn't."]
    no_match: [Wait until it doesn't drip., The key is under the mat.]
