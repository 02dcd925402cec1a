# Sentences that comment on the story, the reader or life, and hold no fact of their own.

- id: empty-verdict
  category: hard_tells
  points: 3
  filler: true
  why: It rates the facts before or after giving them, and adds none.
  fix: Cut it, and let the facts make the case.
  patterns:
    - ^{opener}the ({word} )?{matter}(, (however|though|of course),| here| for {words}{word})? (is|are|was|were|has been|have been|couldn't be) {judged}(?=[.:]|{dash}| and \w+\.)
    - (?<=, |but )the ({word} )?{matter} (is|are|was|were) {judged}(?=[.:]|{dash})
    - ^{opener}(that|this|it) (might|may|doesn't|does not) (not )?(sound|seem|look) like (much|a (lot|big deal|small \w+))|^sounds? (too good to be true|simple|easy|crazy|obvious)(, right)?\?
    - (that|this|it) changes (everything|the (game|equation|math|calculus|conversation))|no small (ask|thing|task|matter|achievement|sum)|a small price to pay|(far|a long way) from alone
    - ^{opener}(that|this) (misses|obscures|undersells|understates) the|^{opener}(that's|this is|it's) an? (\w+ )?(big deal|huge deal|start|step in the right direction)(?=\.)|(?<=, )it's a start(?=\.)
    - the (easy|hard) part\. the (hard|real|harder) \w+|^{opener}(significant |serious )?(headwinds|obstacles|doubts|uncertaint(y|ies)) (remains?|persists?|looms?|lingers?)(?=[.,])
    - ^(ultimately|in the end|at the end of the day), the (right|best) ({word} ){1,4}(comes down to|depends on)|(comes down to|depends on) your (\w+ )?(needs|priorities|lifestyle|preferences)
    - the (beauty|genius|magic|brilliance) of (this|it|the) {words}is|it's the rare ({word} ){1,2}that|does one thing,? and does it (\w+ )?well
  suggest:
    ^the (?:{word} )?{matter} (?:is|are|was|were) {judged}(?=[:] \w): ""
  examples:
    match: ["For growers, the lesson is stark.", "The reality, however, is messier."]
    no_match: [The signal is clear on the hill., The message was lost.]
    suggested:
      Rents rose by a third. The consequences are enormous. Six shops shut.: Rents rose by a third. Six shops shut.

- id: stock-pivot
  category: hard_tells
  points: 3
  filler: true
  why: It turns to the next point with a flourish, where the point would do.
  fix: Start with the next point.
  patterns:
    - ^(and |but )?then there('s| is| are) (the|its|their) {words}{words}{word}(?=[.:])|(doesn't|don't|didn't|does not|do not) (stop|end) there|^{opener}it gets (better|worse|weirder|stranger)(?=[.:])
    - ^{opener}(this|that|here)('s| is) (exactly )?where (most|many|so many|a lot of|people|the (magic|fun|real|story|trouble))\b{phrase}(?=[.:])
    - ^{opener}(where does (that|this) leave|what does (all )?(that|this) mean for) {words}{word}\?|^{opener}(what's|what is) (the (catch|secret|takeaway|verdict|solution)|driving {phrase})\?|^{opener}how did we get here\?
    - ^{opener}what (happened|came|(he|she|they) (said|did)) next(?= (\w+ed|was|will|blew|broke|caught|taught))|^(can i|let me) (tell you|let you in on) (a secret|something)|^(nobody|no one) (talks about|tells you|warns you|prepares you)
    - ^(here are )?(the )?([3456789]|10|three|four|five|six|seven) (\w+ )?(lessons|things|truths) (i|it|this|that|nobody|no one) ({word} )?(learned|learnt|taught|wish|tells)|^(so )?here's (my|a|your) (gentle|small|little|quiet) (nudge|invitation|challenge|reminder)
    - (stopped|stops) me (cold|in my tracks)|(hit|hits) me (like|hard)|(?<=the )(hardest|best|scariest|toughest) (\w+ )(i've|i have|i|we've|we) ever (made|did|done|received|got|had|learned)|chang{e} (the (course|trajectory) of my|how i (think about|see|lead))
    - ^(ouch|oof|wrong|silence|crickets|boom|mind blown|and the (best|worst))\.|^(but )?this (post|story) (isn't|is not) about|^fast[- ]forward (to|\w+ (years|months))
  examples:
    match: [And then there's the parking., "So where does that leave tenants?"]
    no_match: [Then there is a gate and a second stile to the left of it., The bus stops there.]
    suggested:
      The roof leaks. And the trouble doesn't stop there. Two walls lean.: The roof leaks. Two walls lean.

- id: trend-talk
  category: hard_tells
  points: 3
  filler: true
  why: It declares a trend or a turning point in words that would fit any.
  fix: Give the change, with its size and date.
  patterns:
    - (could|will|may|promises to|stands to|set to|about to) (\w+ly )?{upend}|(fundamentally|forever|completely) chang{e} (how|the way)|chang(e|es|ing) (how|the way) we (think|work|live|\w+ and)
    - (comes?|came|arrives?|lands?) at an? {fanfare} (moment|time|juncture|point)|(caps?|capping|capped|follows|after) (years|months|weeks|decades) of (heated|fierce|bitter|intense|contentious) \w+|a long time coming
    - shows? (no|few|little) signs? of (slowing|stopping|abating|letting up|easing)( down)?|(reach(es|ed|ing)?|to) new heights|(is|are) having a moment|(go|goes|gone|going|went) mainstream|(explosive|meteoric|breakneck) (growth|rise|pace|speed)
    - ^what (began|started)( out| life)? as {gap} (has|have|is|quickly|soon) (\w+ )?(become|became|grown|evolved|turned|now)|^once (an?(?! (day|week|month|year|hour|quarter)\b)(?= ({word} )?(niche|sleepy|humble|quiet|fringe|rare|luxury|novelty|curiosity|backwater|afterthought)\b)|considered|seen as|dismissed as|the (preserve|domain|stuff) of|confined to|reserved for) {phrase},(?= {words}{words}(is|are|has|have) )|the stuff of (science fiction|legend|dreams)
    - ^{opener}(that|this|the) (era|age)( of {words}{word})? is (over|ending|here|upon us|coming to an end)|^(but )?those days are (over|gone)|days are numbered|^the race is on(?=\.| to )|(?<=and |but )it's already here
    - ^{opener}the (winners|losers) (will|won't) be|^the (only |real |bigger )?question (now )?(is|isn't) (no longer|not (if|whether)|who|how (fast|quickly|soon|long))|(not|isn't) a (question|matter) of if|window (won't|will not) (stay|remain) open|the (road|path) (ahead|forward) (won't|will not|is|isn't|remains)
    - emerg{e} as an? (key|major|leading|serious|dominant|powerful|clear|critical) \w+|a force to be reckoned with|(lead|leads|leading) the charge|(is|are) taking (notice|note)(?=\.)|a (growing|rising) (wave|chorus|tide|breed) of|cracks (are|have) (\w+ ){0,2}(show|appear)\w*
    - (mark){s} an? (dramatic|stark|sharp|radical|sea) (departure|reversal|turn\w*|change)|(an )?increasingly (crowded|competitive|uncertain|complex|volatile) (market|field|space|environment|world)|(untapped|enormous|immense) (opportunity|potential)|reap the rewards|(watching|watched) closely(?=\.)
  suggest:
    (could|will|may) (?:\w+ly )?(?:reshape|redefine|upend|revolutioni[sz]e|remake): \1 change
    (?:fundamentally|forever|completely) (chang\w+ (?:how|the way)): \1
    show(s)? no signs? of (?:slowing|stopping|abating)( down)?: continue\1
    (?:explosive|meteoric|breakneck) (growth|rise|pace): rapid \1
    (\w+ \w+ of) (?:heated|fierce|bitter|intense|contentious) (\w+): \1 \2
    (reach\w*) new heights: \1 a record
    (is|are) having a moment: \1 popular
    leading the charge: leading
    (?:untapped|enormous|immense) (opportunity|potential): \1
  examples:
    match: ["What began as a stall has become a chain.", Demand shows little sign of easing.]
    no_match: [The race is on Sunday., "Once a week, the bins are emptied."]
    suggested:
      The ruling could reshape farming in Wales.: The ruling could change farming in Wales.

- id: homily
  category: hard_tells
  points: 3
  filler: true
  why: It preaches about people or life in general, and could close any essay.
  fix: Cut it, or say what happened to whom.
  patterns:
    - ^{opener}(real |true |and )?{ideal} (compounds|scales|wins|matters|follows|is (key|power|contagious|a (choice|practice|verb|skill|form of \w+)))(?=[.!])
    - ^{opener}(real |true )?{ideal} (isn't|is not|doesn't|is (built|earned|found|what)|(starts|begins|happens|lives|comes|grows) (with|when|where|in|from|at))(?= [^.\d\n]{3,60}\.)
    - ^{exemplars} (don't|doesn't|aren't|isn't|know|ask|listen|build|make|create|understand|(comes|starts|begins) )(?=[^.\d\n]{2,70}\.)
    - ^(people|customers|employees|clients|readers) (don't|do not) (\w+) {phrase}[,.] they \3|^(most|everyone|many) {claim}\. (very )?(few|almost (nobody|no one)|nobody)( \w+){1,4}\.|^behind every {words}{word} (is|there's|lies)
    - ^we live in an? (culture|world|time|age|society|era) (that|where|of|obsessed|built)|^we('re| are|'ve been| have been| were) (so often |constantly )?(told|taught|conditioned|trained) (to|that)|^we (spend so much|talk (a lot|so much) about|obsess over|glorify|romantici[sz]e|rarely (stop|talk))|^we don't talk enough
    - ^(and |but )?somewhere (along the way|between {phrase} and)|(is|as|be|was|in its own way,) an? (\w+ )?(act|form|kind) of (love|resistance|rebellion|defiance|care|faith|hope|generosity|devotion|prayer|self-care|courage|grace)
    - ^{opener}(maybe|perhaps) {words}{word} (was|is|were) (never|not really|n't really) about|was never (really |just )?about the|^sometimes,? (the ({word} ){1,3}is (the|to|just|simply)|you (have|need) to {phrase} to|{word} (is|means) (just |simply )?\w+ing)
    - there('s| is) an? (particular|certain|strange|quiet|special|peculiar|specific) (kind of|sort of|comfort|beauty|freedom|joy|power|magic|dignity|grace)|(?<=it |this |that )(asks|invites|teaches|reminds|forces) us to|(deeply|beautifully|wonderfully|messily|gloriously) (human|imperfect|ordinary|alive)
    - ^(lately,? )?i('ve| have) been (thinking (a lot )?about {phrase} (lately|a lot)|sitting with)|^i keep (coming back|returning|circling back) to|^i don't have (a|any|all the) ((tidy|neat|clean|easy) )?answers?(?=[.,])|have (it all|everything) figured out|^(and )?i'm (slowly |still )learning (to|that)
    - this is your (sign|reminder|permission)|^(so )?(to|for) (anyone|everyone|those) (who's|still|out there|who needs?)|^wherever (this finds you|you are (today|this|right now))|^(i|we) see you\.|^keep (going|showing up)\.|^you are (enough|not (behind|alone|your \w+))
  examples:
    match: [Empathy scales., We live in a world that rewards noise., Great managers listen first.]
    no_match: [We live in a flat., Growth is 3% a year., Trust is a legal term here.]
    suggested:
      We rang every tenant. Kindness compounds. Arrears fell by half.: We rang every tenant. Arrears fell by half.

- id: staged-concession
  category: hard_tells
  points: 3
  why: It grants a doubt that nobody raised, in order to wave it away.
  fix: Give the drawback or the merit, with its size.
  patterns:
    - (might|may|can) (sound|seem|look|feel) (like an? )?(\w+ly )?(intimidating|daunting|overwhelming|complicated|scary|tedious|extreme|silly|strange|odd|excessive|fancy|unassuming|modest|chore|luxury)( at first( glance)?)?(?=, but|{dash}but)
    - ^(it|they)('s not|'re not| isn't| aren't| is not| won't be) (cheap|glamorous|flashy|sexy|fancy|for everyone|revolutionary|exciting)(?=[,.] (but|it's|it is)|{dash}but)
    - what (it|they|he|she|the \w+) lacks? in {phrase}, (it|they|he|she) (more than )?makes? up for|won't win any (\w+ )?(contests|awards|prizes)|^don't (let {phrase} (fool|scare|put|deter)|be (fooled|put off|deceived) by)
    - ^no {word}( {word})?\? no (problem|worries)[.!]|^not all {words}{word} are created equal|^with so many {words}{word} (on the market|to choose from|available|out there)
    - (?<=but )(the|its) {words}(is|are) (well |more than |absolutely |totally )worth (it|the \w+)|^(get|nail|master) (this|that|it|these|the \w+)( right| down)?,? and (everything|the rest|you)
  examples:
    match: ["Bread can seem daunting at first, but it forgives.", "No oven? No problem."]
    no_match: ["It may seem odd to a visitor.", "It's not cheap to run."]

- id: self-praise
  category: voice
  points: 4
  holds_names: true
  filler: true
  why: A seller's promise, which any rival could make in the same words.
  fix: Say what is sold, and what a buyer could check.
  patterns:
    - (hand-?crafted|crafted|made|baked|brewed|built|prepared|roasted|served|poured|designed) with (love|care|passion|heart|purpose|intention|precision)|labou?r of love|(ethically|responsibly|lovingly|carefully|thoughtfully) (sourced|selected|chosen|curated|hand-?picked)|(only )?the (finest|freshest|highest[- ]quality) (\w+ )?(ingredients|materials|beans|produce)
    - (we|they) pride (our|them)selves on|prides itself on|(our|a|the) (passionate|dedicated|friendly|talented|caring) (team|staff|professionals|experts)|(we're|we are) passionate about|(go|goes|going) (above and beyond|the extra mile)|exceed{s} (your |all )?expectations
    - (taste|feel|see|experience|discover) the (\w+ )?difference(?=[.!]| (today|for yourself))|^(stop by|come in|step inside|step into|join us|visit us|come) (today )?and (you'll )?(see|taste|discover|experience|feel|let)|^(book|order|call|join|start|try|sign up|get started) {words}{words}today(?=!| and)|^let's (build|create|make) something
    - (feel|feels|look|looks) right at home|home away from home|your (\w+ )?(sanctuary|oasis|one-stop|go-to (destination|spot|source)|trusted partner)|an (oasis|island) of (calm|peace|tranquil+ity)|memories (that (will )?last|to last)|(you|your \w+) deserves? (it|the best|nothing less|better)(?=[.!])
    - tailored to (your|meet|suit|fit)|every step of the way|from (concept|idea|vision) to (completion|reality|launch|execution)|(bring|brings|bringing) your {words}to life|(turn|turns|turning) {words}(ideas|dreams|visions?) into reality|all-in-one (platform|solution|tool|app|workspace)
    - (leave|emerge|feel|feeling) (feeling )?(refreshed|renewed|rejuvenated|recharged|restored|inspired|empowered|energi[sz]ed)(?=,| and)|^(indulge in|treat your|escape (to|the)|savou?r (the|every)|experience the|discover (the|a|why|what))(?= )|(designed|built|made) for the modern \w+|(welcome to|this is) the future of
    - (?<=is |are |'s |'re )(so much |far )?more than an? (\w+ )?(shop|store|cafe|café|restaurant|gym|hotel|brand|company|product|app|tool|meal|destination|business|studio|workout|place|bakery|agency)(?=[.;:,]|{dash})
  suggest:
    (?:ethically|responsibly|lovingly|carefully|thoughtfully) (selected|chosen|hand-?picked): \1
    (our|a|the) (?:passionate|dedicated|friendly|talented|caring) (\w+): \1 \2
    all-in-one (\w+): \1
    every step of the way: throughout
    tailored to your: fitted to your
  examples:
    match: [Each loaf is baked with love., We pride ourselves on our hinges.]
    no_match: [The loaf is baked with rye., You can see the difference in the second chart.]
    suggested:
      Our dedicated team answers by noon.: Our team answers by noon.

- id: confiding
  category: hard_tells
  points: 3
  filler: true
  why: It performs closeness or reflection, in words that any newsletter could use.
  fix: Say what happened, and leave the feeling to the reader.
  patterns:
    - (week|month|year) (has been|was) a lot(?=\.)|^i almost didn't (send|write|post|share)|^i don't know who needs to hear
    - something (in|inside) me (\w+ed|broke|let go)|^(and )?something (shifted|softened|clicked|loosened)|(its|their) own (kind|form|sort) of \w+(?=\.)
    - ^we('re| are) (so|too) (quick|busy|used|good|eager) (to|at|\w+ing)|^we (so )?(rarely|often|seldom) (give|let|allow|mistake|confuse|forget)
    - ^i('m| am) (starting|beginning|coming) to (think|believe|suspect|see|understand)|^(what )?i('ve| have) come to (believe|reali[sz]e|see)
    - there's a (lesson|metaphor) (in )?(t?here|that)|^the (older i get|longer i \w+),? the more|(tidy|neat) (lesson|bow|ending|takeaway|moral)
    - ^(so )?this (week|month|year|season),? i'm (choosing|practi[sc]ing|letting|giving myself)|to (carry|take) with you(?=[:.]| (this|into))
    - thank(s| you) for being here|means? (more than (i can say|words)|the world to)|season of (life|rest|waiting|change)|(make|making) (room|space|peace) (for|with) (the|what|joy|rest|grief)
    - (small|quiet|ordinary|in-between) moments(?= (are|that|where|of)|\.)|the messy middle|(is|are) allowed to (rest|be (tired|unfinished|a work))|^(it's|it is) (okay|ok) to (not|rest|slow|feel)
  examples:
    match: [I don't know who needs to hear this., Something in me softened.]
    no_match: [The lot was sold., Bring a coat to carry with you on the hill.]

- id: war-story
  category: hard_tells
  points: 2.5
  filler: true
  why: A beat from the usual tale of a problem, a fix and a moral.
  fix: Give the fault, the change and the figure.
  patterns:
    - (?<=, |\. |— |—)until (it|they) (didn't|doesn't|wasn't|isn't|don't|weren't)(?=\.)|^something had to (change|give)|^(we|i) knew there had to be a better
    - ^every (\w+ ){1,2}(eventually|has that|knows (the|that|this))|^at first,? (the \w+|it|this) (seemed|looked|felt) (obvious|simple|easy|fine|straightforward)
    - ^the (key|core|crucial|big) (insight|reali[sz]ation|unlock)( here)? (is|was)|(?<=is |was |became |become )a (\w+ )?nightmare(?=\.)
    - ^(it|that|this|they) (rarely|seldom|never|always|usually) (is|does|are|do|was)\.|^(would|will) (we|i) do it (all )?again\?|^in a heartbeat
    - (doesn't|don't|didn't|never) (disappear|go away|vanish)(e?s)?{pause}(it|they) (just |simply )?(moves?|shifts?|hides?|changes?)
    - ^(the )?(biggest|real|hardest|most \w+|hard) (lesson|part|change|win|surprise|problem|challenge) (had nothing to do|was never|wasn't|isn't)
    - no such thing as (a )?(perfect|free)|^(every|all) (\w+ ){1,2}(comes? (at|with) a (cost|price)|(has|have) (its |their )?trade-?offs)|right tool for the (right )?job
    - ^(this|that) is the (part|bit|one) that (bites|trips|gets|matters|surprises)|(footguns?|sharp edges) (everywhere|abound)|^none of (this|that) (came|comes|is) (for )?free
  examples:
    match: ["The cache worked, until it didn't.", The hardest part wasn't the code.]
    no_match: [Wait until it doesn't drip., The key is under the mat.]
