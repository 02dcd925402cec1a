# The ready-made phrases of reviewers, estate agents and reporters.

- id: review-cliche
  category: voice
  points: 4
  filler: true
  why: A blurb's phrase, which could be said of any book, film, record or meal.
  fix: Describe the scene, line or dish that earned it.
  patterns:
    - (?<=\ba |\ban ){gushing}(,? (and )?{gushing})? (meditation|exploration|portrait|ode|tribute|celebration|reflection|tale) (on|of|to)
    - (?<=is a |as a |'s a )meditation on|what it (truly |really )?means to (be (human|alive)|belong|love|live)|the human spirit
    - (deliver|give|turn)(s|ed|ing)?( in)? an? ({gushing}|career-\w+|standout|star-making) (performance|turn)|career-(best|defining)
    - "{artfully} {mingles}|weav{e} together"
    - tour de force|a triumph of|(at|near) the (height|peak|top) of {their} (powers|game)|a force of nature
    - an? (character|destination|attraction|star|experience|work of art) in (its own right|itself)
    - (refus{e}|resist{s}|offers? no) (easy|tidy|simple|neat) (answers|resolutions?|categori[sz]ation)|def{y} (easy )?(genre|categori[sz]ation)
    - (?<=\ba )slow[- ]burn|rewards? (patience|repeat\w* \w+|close attention)|trusts (the|its|her|his) (audience|readers?|viewers?)
    - (buckl|collaps|sag|strain)\w* under the weight of (its|their)|(minor|small|mere) quibbles?|overstays? its welcome|sticks? the landing
    - (demands?|deserves?|begs?) to be (seen|heard|read|experienced|felt)|dares to (be|imagine|dream)
    - (linger|haunt|resonat|echo)\w* {words}long after|(?<=the )edge of (your|their) seats?|impossible to (put down|look away)
    - (emotional|moral) (core|heart|anchor|rollercoaster)|tugs? at (the|your) heartstrings|page-turner|must-(read|watch|listen|play)
    - by turns \w+(,| and)|(at once|both) (\w+ly )?(intimate|familiar|timeless|tender|playful|comforting) and
    - (greater|more) than the sum of (its|their) parts|a (welcome |triumphant )?return to form|firing on all cylinders
    - (let|lets|letting|allows?) the {words}(ingredients?|flavou?rs?|produce) (to )?(shine|speak|sing|do the talking)
    - (a|the) (modern|fresh|playful|creative|contemporary|fun) (twist|spin) on|(is|are|was|were) a revelation|culinary (journey|adventure|delights?)
  suggest:
    "{artfully} (\\w+)": \1
    "{gushing} (\\w+ (?:on|of|to))": \1
    (?:minor|small|mere) (quibbles?): \1
    career-(?:best|defining): fine
    (a|the) \w+ (?:twist|spin) on: \1 version of
  examples:
    match: [It is a searing portrait of exile., The harbour is a character in its own right.]
    no_match: [It is a portrait of her aunt., She owns the farm in her own right.]
    suggested:
      The novel deftly balances two plots.: The novel balances two plots.

- id: lifestyle-cliche
  category: voice
  points: 4
  filler: true
  why: A catalogue's phrase, which sells a mood and describes nothing.
  fix: Give the size, the material or the distance.
  patterns:
    - ^(prepare|get ready) to (fall|be \w+ed|experience|discover)|(you'll|you will|sure to) fall in love
    - (from )?the (moment|minute|second) you (step|walk|arrive|enter|set foot|pull|open|unbox)|(you're|you are|you'll be) (greeted|transported|enveloped)
    - (flooded|bathed|filled|awash|drenched) (with|in) natural light|(an abundance of|abundant) (natural light|charm|character|space)|light-filled
    - (true |real )?heart of (the|any|every|your) home|(on|at) your doorstep|just (steps|moments) (away|from)|an? \w+er's (dream|delight|paradise)
    - (perfect|ideal) for (entertaining|unwinding|relaxing|lazy|co[sz]y|busy|any occasion|those who|anyone who)|co[sz]y (nights?|evenings?) in
    - (private|personal|urban|lush|tranquil|serene|peaceful|co[sz]y|spa-like|stylish|inviting) (oasis|sanctuary|haven|retreat)
    - (unwind|relax|recharge|curl up) {words}(after|at the end of) a (long|busy|hard) day|sit back(,| and) relax
    - no (detail|expense) (has been|was|is) (overlooked|spared)|(rarely|seldom) comes? (to|on)( the)? market|(a )?rare opportunity to
    - (?<=is |are )(an absolute|a) must(?=[.!,]| for)|not to be missed|(needs?|has|have) to be seen to be|the (epitome|pinnacle) of
    - (add|bring|lend|inject)(s|ing)? (a|an? \w+) (touch|dash|hint|layer|sense|pop|splash|dose) of {allure}
    - (exud{e}|ooz{e}|radiat{e}) (\w+ )?{allure}|(period|classic|historic|old-school) charm (and|with|meets)|modern (comforts|conveniences|living)
    - (instantly|completely|easily) (transform|elevate|upgrade|brighten)s?|(sets?|setting) the mood|(do|does|pulls?) double duty
    - (warm and|bright and|cosy and|cozy and) (inviting|welcoming|airy)|(never|won't) go(es)? out of style|effortlessly (chic|cool|stylish|elegant)
    - from day to night|(sure|bound|guaranteed) to turn heads|statement piece|make it (truly )?your own|let your \w+ (shine|run wild)
    - ^(small|little|tiny|simple|minimal|low|minimum) \w+, (big|huge|maximum|high|endless) \w+[.!]
  suggest:
    (?:instantly|completely|easily) (transforms?|elevates?|upgrades?|brightens?): \1
    (?:perfect|ideal) (for [\w ]+): good \1
    (?:an abundance of|abundant) ([\w ]+): good \1
    light-filled: bright
    (?<!right )(?:on|at) your doorstep: nearby
    (?:an absolute|a) must: essential
    effortlessly (\w+): \1
  examples:
    match: [The hall is flooded with natural light., A rug adds a touch of luxury.]
    no_match: [Add a touch of oil., The milk was left on the doorstep.]
    suggested:
      Good boots are a must.: Good boots are essential.

- id: sports-cliche
  category: voice
  points: 3
  filler: true
  why: A match report's phrase, which could be said of any contest.
  fix: Say who did what, and when.
  patterns:
    - (silenc{e}|prov{e}|answer{s}) {the} (doubters|naysayers|haters)|against all (the )?odds|def{y} (the odds|expectations)
    - (send|sends|sent|sending) an? (clear|strong|powerful|loud|unmistakable) (message|signal)|statement (win|victory|of intent)
    - (left|leave|leaves|leaving) (everything|it all) (out )?on the|(dug|digs) deep(?= to (win|hold|beat|claim|secure)| when)|when it mattered most
    - (rose|rise|rises|rising) to the occasion|(etch|writ|wrot|carv)\w* {their} names? in(to)?|one for the (ages|history books)
    - (?<=showed |shown |of |with |sheer |pure ){mettle}(,| and) {mettle}|never-say-die|blood, sweat,? and tears
    - the sky('s| is) the limit|(is|are|was|were) (any indication|anything to go by)|(?<=\ba |the )(team|name|player|space) to watch(?=[.,])
    - (not|n't) (done|finished) (just )?yet(?=\.\n)|a (funny|strange|curious) way of \w+ing|(couldn't|could not) have (written|scripted)
    - was never going to be (easy|simple|straightforward)|the same old story|^questions will (\w+ )?be asked|the rest is history
    - (a )?tale of two halves|(emotional )?roller-?coaster (ride|of)|atmosphere was electric|snatch{s} victory from
  suggest:
    (send|sends|sent|sending) an? \w+ (message|signal): \1 a \2
    statement (win|victory): big \1
  examples:
    match: [She silenced the doubters in May., The side dug deep to win.]
    no_match: [They dug deep trenches., He sent a message to the referee.]
    suggested:
      It was a statement win.: It was a big win.

- id: discovery-cliche
  category: voice
  points: 3
  filler: true
  why: It promises a marvel, where the finding and its limits would do.
  fix: Say what was found, and what has yet to be shown.
  patterns:
    - (sounds?|seems?|reads?) like (something (out of|from) )?(an? )?(science[- ]fiction|sci-fi|the plot of)
    - (could|may|might) (\w+ )?(hold the (key|secret|answer)|be the key to|rewrite (the textbooks|our|what))
    - (everything|what) (we|you|scientists|they) (thought (we|you|they) knew|think you know)
    - (transform|revolutioni[sz]|reshap|upend|deepen|rewrit)(e|e?s|ed|ing)? our understanding|challeng{e} (long-held|conventional) \w+
    - open{s} (up |the door to )(a (host|range|world|wealth) of |exciting |entirely |whole )*new {prospects}|(exciting|endless) (new )?{prospects}
    - (have|has) long (puzzled|baffled|fascinated|captivated|eluded|wondered)|^for (decades|centuries|years), (scientists|researchers|humans|we) have
    - (that|this|all that) (may|might|could) (\w+ )?(be about to|soon) change|(that|this)('s| is) (about|starting|beginning) to change
    - (tantali[sz]ing|fascinating|rare|intriguing|unprecedented) (glimpse|window|clue|peek)s?|(glimpse|taste) of what('s| is) (possible|to come)
    - (unlock|unravel|uncover)\w* the (secrets|mysteries)|(one|a) step closer to|hold(s|ing)? (great|immense|enormous|real|tremendous) promise
    - (was|were|is|are|'re) in for a (\w+ )?(surprise|shock|treat)|more (to ({word} ){1,2})?than meets the eye|tricks? up {their} sleeves?
    - ^to understand (why|how), (you|we|it) (have to|need to|must|helps to)|(?<=, )it (seems|turns out), (still has|had other)
    - (still |'s |is )early days|(much|more|plenty of) work (remains|lies ahead)|(still|remains) (much |more |a lot of )?work to (be done|do)(?=\.)
  suggest:
    (?:tantali[sz]ing|fascinating|intriguing|unprecedented) (\w+): \1
    (?:one|a) step closer to: closer to
    hold(s|ing)? \w+ promise: show\1 promise
    (?:exciting|endless) ((?:new )?{prospects}): \1
  examples:
    match: [The mould may hold the key to cheaper fuel., Eels have long baffled biologists.]
    no_match: [The caretaker holds the key to the shed., She writes science fiction.]
    suggested:
      The wreck gives a fascinating glimpse of the trade.: The wreck gives a glimpse of the trade.

- id: journalese
  category: voice
  points: 2.5
  weak: true
  pool: rhetoric
  filler: true
  why: A reporter's ready-made link between two facts, which adds no third.
  fix: Give the fact, and name who said it.
  patterns:
    - ^in an? (\w+ )?(move|decision|vote|step|sign|twist|shift) that|(?<=, |— |—)a (move|decision|step|shift) that (\w+ ){0,2}(could|signals|reflects|marks)
    - (cap|end|follow)(s|ped|ping|ed|ing)? an? (years|months|decades?)-long (battle|saga|fight|debate|standoff|struggle)|long-simmering|hotly (debated|contested)
    - (much-needed|sorely needed) (victory|win|boost|relief|reprieve|lifeline|break)|(deal|deals|dealt|dealing) an? (\w+ )?blow to|a shot in the arm
    - (can't|cannot|couldn't) come (fast|quickly) enough|(was|were|are|is|been) quick to (point|note|praise|dismiss|condemn|caution|add)
    - (mirror|echo|reflect|highlight|reignit|underscor)(e|e?s|ed|ing)? an? (national|global|broader|wider|larger|familiar|long-running) \w+
    - ^at the (cent(er|re)|heart) of (the|this|it)|^at (stake|issue) is|(struck|strikes?|sounded) an? (\w+ )?(\w+ )(tone|note)(?=[.,])|(sees?|saw) (it|things) differently
    - the (road|path) to (?!the )({word} ){1,2}(is|remains|will be) (long|uncertain|far from)|^(much|a lot|everything) (will|now|may) (depends?|hinges?|rides?)
    - (gamble|bet) (will )?pays? off|is another (matter|question|story)(?=[.,])|(is|are) far from (certain|guaranteed|settled|assured|clear)
    - (will|may) never (look|feel) the same|(step|start|beginning|part) (towards?|of) something (much )?(bigger|larger|greater)|(city|town|nation|region|industry) long \w+ed
    - (divided|split|mixed) (opinion|reactions?)|reactions? (was|were|has been) mixed|(already|now) feeling the (effects?|impact)|the (human|real-world) (cost|toll)
  suggest:
    (?:much-needed|sorely needed) (\w+): \1
    hotly (\w+): \1
    long-simmering: old
    (is|are) far from (\w+): \1 not \2
  examples:
    match: [Traders were quick to point out the cost., Much will depend on the harvest.]
    no_match: [The dog was quick to learn., The road is closed.]
    suggested:
      A grant is far from certain.: A grant is not certain.

- id: buying-guide-cliche
  category: voice
  points: 3
  filler: true
  why: A buying guide's phrase, which could be said of any product in any test.
  fix: Give the measurement, the price or the fault.
  patterns:
    - (can|will|could) make or break|make-or-break|(worth|deserves?) your (hard-earned )?(money|cash|attention)|if money is no object|(?<=is |remains |'s )the gold standard
    - (no matter|whatever) your (budget|needs|style|goals?|skill level|setup)|(a|an) (pick|option|model|choice) (here )?for (you|everyone|every)(?=[ .])
    - strikes? (a|an|the) (near-perfect|perfect|ideal|great|excellent|nice|sweet|rare) balance|(is|are|it's|they're) (an )?easy (to recommend|recommendation)
    - (it's|it is) the (little|small) (things|details|touches)|(thoughtful|clever|nice) (touches|details)(?= like| that|[.,])|sets? (it|them) apart
    - ^(the|our|my) (only|one) (real|minor|small) (downside|gripe|drawback|complaint|catch)|^yes, (it's|they're) (\w+ )?(expensive|pricey|not cheap)
    - (it's|is|as) an investment in your|(proves?|proof) that (you don't|good things|great|bigger|less|affordable|budget)|(good|big) things come in small
    - without (any|all the|much) (fuss|frills|drama)|(won't|doesn't) (blow you away|try to do everything|reinvent)|(?<=but )it doesn't (need|have) to(?=\.)
    - ^whichever (one |\w+ )?you (choose|pick|go with)|everything you need,? and nothing you don't|that just works(?=\.)
    - (does|do) exactly what it (says|promises)|delivers? (on (its|that|the) promise|where it (counts|matters))|(rivals?|outperforms?) {words}(costing|twice|double)
    - (feels?|looks?) (far |much )?more (expensive|premium) than|(quickly|instantly) (became|become|earned) (a|our|my) (favou?rite|go-to|staple)|the (total|complete|whole) package
  suggest:
    (strikes?) (?:a|an|the) [\w-]+ balance: \1 a balance
    (\w+ (?:only|one)) (?:real|minor|small) (\w+): \1 \2
    the gold standard: the best
    without (?:any|all the|much) (?:fuss|drama): simply
  examples:
    match: [A saddle can make or break a tour., "Whichever you choose, oil it."]
    no_match: [Britain left the gold standard in 1931., Set them two feet apart.]
    suggested:
      The only real drawback is the lid.: The only drawback is the lid.
