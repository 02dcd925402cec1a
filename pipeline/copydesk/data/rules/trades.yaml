# The ready-made phrases of reviewers, estate agents and reporters.

- id: review-cliche
  category: voice
  points: 4
  why: A blurb's phrase, which could be said of almost anything.
  fix: Describe the detail that earned the praise.
  patterns:
    - (?<=\ba |\ban ){gushing}(,? (and )?{gushing})? (meditation|exploration|portrait|ode|tribute|celebration|reflection|tale) (on|of|to)
    - (?<=is a |as a |'s a )meditation on|what it (truly |really )?means to (be (human|alive)|belong|love|live)|the human spirit
    - (deliver|give|turn)(s|ed|ing)?( in)? an? ({gushing}|career-\w+|standout|star-making) (performance|turn)|career-(best|defining)
    - "{artfully} {mingles}|weav{e} together"
    - tour de force|a triumph of|(at|near) the (height|peak|top) of {their} (powers|game)|a force of nature
    - |-
      (refus{e}|resist{s}|offers? no) (easy|tidy|simple|neat) (answers|resolutions?|categori[sz]ation)|
      def{y} (easy )?(genre|categori[sz]ation)
    - (demands?|deserves?|begs?) to be (seen|heard|read|experienced|felt)|dares to (be|imagine|dream)
    - (linger|haunt|resonat|echo)\w* {words}long after|(?<=the )edge of (your|their) seats?|impossible to (put down|look away)
    - (emotional|moral) (core|heart|anchor|rollercoaster)|tugs? at (the|your) heartstrings|page-turner|must-(read|watch|listen|play)
    - by turns \w+(,| and)|(at once|both) (\w+ly )?(intimate|familiar|timeless|tender|playful|comforting) and
    - |-
      (a|the) (modern|fresh|playful|creative|contemporary|fun) (twist|spin) on|(is|are|was|were) a revelation|
      culinary (journey|adventure|delights?)
  examples:
    match: [It is a searing portrait of exile.]
    no_match: [It is a portrait of her aunt., She owns the farm in her own right.]

- id: lifestyle-cliche
  category: voice
  points: 4
  why: A catalogue's phrase, which sells a mood and describes nothing.
  fix: Describe the thing itself.
  patterns:
    - (private|personal|urban|lush|tranquil|serene|peaceful|co[sz]y|spa-like|stylish|inviting) (oasis|sanctuary|haven|retreat)
    - (?<=is |are )(an absolute|a) must(?=[.!,]| for)|not to be missed|(needs?|has|have) to be seen to be|the (epitome|pinnacle) of
    - |-
      (exud{e}|ooz{e}|radiat{e}) (\w+ )?{allure}|(period|classic|historic|old-school) charm (and|with|meets)|
      modern (comforts|conveniences|living)
  examples:
    match: [The yard is a private oasis.]
    no_match: [Add a touch of oil., The milk was left on the doorstep.]

- id: sports-cliche
  category: voice
  points: 3
  why: A commentator's phrase, which could be said of any effort.
  fix: Say who did what, and when.
  patterns:
    - (?<=showed |shown |of |with |sheer |pure ){mettle}(,| and) {mettle}
    - a (funny|strange|curious) way of \w+ing
    - (emotional )?roller-?coaster (ride|of)
  examples:
    match: [They showed grit and determination.]
    no_match: [They dug deep trenches., He sent a message to the referee.]

- id: discovery-cliche
  category: voice
  points: 3
  why: It promises a marvel, where the finding and its limits would do.
  fix: Say what is known, and what is not yet.
  patterns:
    - (sounds?|seems?|reads?) like (something (out of|from) )?(an? )?(science[- ]fiction|sci-fi|the plot of)
    - (everything|what) (we|you|scientists|they) (thought (we|you|they) knew|think you know)
    - (tantali[sz]ing|fascinating|intriguing) (glimpse|window|clue)s?|(glimpse|taste) of what('s| is) (possible|to come)
    - (could|may|might) (\w+ )?(hold the (key|secret|answer)|be the key to|rewrite (the textbooks|our|what))
    - |-
      (have|has) long (puzzled|baffled|fascinated|captivated|eluded|wondered)|
      ^for (decades|centuries|years), (scientists|researchers|humans|we) have
    - |-
      (unlock|unravel|uncover)\w* the (secrets|mysteries)|(one|a) step closer to|
      hold(s|ing)? (great|immense|enormous|real|tremendous) promise
  examples:
    match: [The mould may hold the key to cheaper fuel., Eels have long baffled biologists.]
    no_match: [The caretaker holds the key to the shed., She writes science fiction.]

- id: journalese
  category: voice
  points: 2.5
  weak: true
  pool: rhetoric
  why: A reporter's ready-made link between two facts, which adds no third.
  fix: Give the fact, and name who said it.
  patterns:
    - (was|were|are|is|been) quick to (point|note|praise|dismiss|condemn|caution|add)
    - (mirror|echo|reflect|highlight|reignit|underscor)(e|e?s|ed|ing)? an? (national|global|broader|wider|larger|familiar|long-running) \w+
    - ^at the (cent(er|re)|heart) of (the|this|it)
    - (divided|split|mixed) (opinion|reactions?)|the (human|real-world) (cost|toll)
  examples:
    match: [Traders were quick to point out the cost.]
    no_match: [The dog was quick to learn., The road is closed.]

- id: buying-guide-cliche
  category: voice
  points: 3
  why: A buying guide's phrase, which could be said of almost anything.
  fix: Give the fact behind the verdict.
  patterns:
    - (can|will|could) make or break
    - sets? (it|them) apart
    - (proves?|proof) that (you don't|good things|great|bigger|less|affordable|budget)
    - ^whichever (one |\w+ )?you (choose|pick|go with)
  examples:
    match: [A saddle can make or break a tour., "Whichever you choose, oil it."]
    no_match: [Britain left the gold standard in 1931., Set them two feet apart.]
