# Announcing a point, or setting up a straw claim in order to knock it down.

- id: worth-noting
  category: hard_tells
  points: 4
  habit: true
  why: It announces a point instead of making it.
  fix: Cut the announcement and state the point.
  replace:
    # "It is important to note that..." may tell the reader to write it down, so it keeps its verb.
    ^{it_is} (certainly |definitely |really )?worth noting( here)? that{a_clause}{no_tell_next}: ""
    ^it bears noting that{a_clause}{no_tell_next}: ""
    ^{it_is} also worth noting that{a_clause}: Also,
    ^{it_is} worth noting, (?:however|though), that{a_clause}: However,
    "{after_a_link}{it_is} {really}worth noting that{a_clause}": ""
    ^{it_is} {really}{noting}{that_follows}: note
    ^it should {really}be noted(?=( that \d|{that_follows} that{a_clause}))(?!{rest}, and ): note
    (?<=\(|\. however, |\nhowever, ){it_is} {really}{noting}{that_follows}: note
  patterns:
    - ({it_is}|it was) (perhaps |probably )?{really}{noting}( that)?
    - it (should {really}be noted|bears noting)|^(also )?worth noting(?=:| is| that)
  suggest:
    "{after_a_link}{it_is} {really}{noting} that{a_clause}": ""
    (?<=, |\band |\bbut |\bso ){it_is} {really}{noting}{that_follows}: note
  examples:
    match: [It was worth noting that it rained.]
    no_match: [The note is worth ten pounds.]
    fixed:
      It is worth noting that the gate locks at six.: The gate locks at six.
      The hall is small, but it's worth noting that the seats are new.: The hall is small, but the seats are new.
      It is important to note that npm installs it.: Note that npm installs it.
      It is worth noting that figure for later.: Note that figure for later.
      It should be noted that 12 teams took part.: Note that 12 teams took part.
      It's worth noting that it rained, and that nobody left.: Note that it rained, and that nobody left.
      It is important to note that the patient refused.: Note that the patient refused.
      She said that, for nurses, it is important to note that the dose varies.: She said that, for nurses, it is important to note that the dose varies.
      The hall, which is new, it's worth noting, is shut.: The hall, which is new, it's worth noting, is shut.
      It should be noted that the hall is shut.: Note that the hall is shut.
      It should be noted that way in the ledger.: It should be noted that way in the ledger.
      It is worth noting that the law changed, because it explains the rest.: Note that the law changed, because it explains the rest.
      It's worth noting that it shut, because the roof fell.: It shut, because the roof fell.
      "He reads: It is worth noting that it locks.": "He reads: It is worth noting that it locks."
      It is worth noting that the price rose, and when.: Note that the price rose, and when.
      It is worth noting, however, that it sticks.: However, it sticks.
      It is worth noting that landmark on your map.: Note that landmark on your map.
      It's worth noting that date and keeping it free.: It's worth noting that date and keeping it free.
      I don't think that it's worth noting that the gate sticks.: I don't think that it's worth noting that the gate sticks.
    suggested:
      If you drive, it's worth noting that the gate sticks.: If you drive, note that the gate sticks.

- id: worth-mentioning
  category: hard_tells
  points: 3
  habit: true
  why: It announces a point instead of making it.
  fix: Cut the announcement and state the point.
  patterns:
    - "{it_is} {really}{mentioning}( that)?"
    - it (bears (mentioning|repeating)|goes without saying)( that)?
    - '{it_is} {to_remember} that(?= [^ \n]+ [^ \n])'
  suggest:
    ^{it_is} ({to_remember}|{mentioning}) that{a_clause}: ""
    ^it (bears mentioning|goes without saying) that{a_clause}: ""
    ^{it_is} also {mentioning} that{a_clause}: Also,
    "{after_a_link}{it_is} {mentioning} that{a_clause}": ""
  examples:
    no_match: [It is important to remember her birthday.]
    suggested:
      It goes without saying that the gate locks at six.: The gate locks at six.
      It is worth mentioning that the gate locks at six.: The gate locks at six.
      It's worth mentioning that idea to your boss.: It's worth mentioning that idea to your boss.
      It is important to remember that the ice is thin.: The ice is thin.

- id: throat-clearing
  category: micro_patterns
  points: 1
  weak: true
  habit: true
  why: A warm-up before the sentence begins.
  fix: Cut it and start with the point.
  replace:
    ^needless to say,(?= {subject} ): ""
    ^that being said,: That said,
  patterns:
    - ^(first and foremost|last but not least|needless to say|simply put|put simply|let's face it)(?=[,:])
    - ^it's no secret that|^the truth is(?=, {subject} )|^in a (significant|major|groundbreaking|landmark|bold) (move|development)(?=,)
  suggest:
    ^it's no secret that{lone_clause}: ""
    ^last but not least: finally
    ^first and foremost: first
  examples:
    no_match: ["At the end of the day, it's dark by five."]
    fixed:
      Needless to say, the roof leaks.: The roof leaks.
      The truth is, as she found, hard to tell.: The truth is, as she found, hard to tell.
    suggested:
      It's no secret that meetings eat the day.: Meetings eat the day.
      Last but not least, bring a coat.: Finally, bring a coat.

- id: signpost
  category: hard_tells
  points: 3.5
  why: It tells the reader that something is coming instead of delivering it.
  fix: Cut it and start with the thing itself.
  patterns:
    - let's (dive|delve|unpack|break (it|this) down)
    - ^(but |and )?here's (the (thing|kicker|catch|deal|truth|twist)|where it gets|why (that|this|it) matters)
    - ^let's (take a closer look|get (into it|to it|cooking)|explore|talk about|be real)
    - what (nobody|no one) tells you|what if i told you|^and honestly\?|let that sink in|^(picture|imagine) (this|a world)
    - in this ({word} )?(article|guide|post|blog post),? (we'll|we will) (explore|delve|dive|uncover|unpack)
    - ^let's (dive (right )?in|break (it|this) down|unpack (it|this|that))[.!]|^(make no mistake|let's be (clear|honest))(?=:| —)
    - (this|our) (\w+ )?(guide|article|post) will (walk|take|guide) you|(we'll|we will|i'll|let me|let's) walk (you )?through
  suggest:
    ^(?:here's the (?:thing|kicker|deal|truth)|make no mistake|let's be (?:clear|honest)){a_clause_next}: ""
    ^(?<![?] )(?:let's dive (?:right )?in|let's break (?:it|this) down|let's unpack (?:it|this|that))[.!]: ""
  examples:
    match: [Let's unpack the lease.]
    no_match: [The divers let us dive first.]
    suggested:
      The lease has three traps. Let's dive in. The first is rent.: The lease has three traps. The first is rent.
      "Here's the thing: nobody asked.": Nobody asked.
      "Here's the thing: a brass valve.": "Here's the thing: a brass valve."

- id: roadmap
  category: structure
  points: 1.25
  weak: true
  habit: true
  why: It describes the piece instead of getting on with it.
  fix: State the claim that the piece makes.
  patterns:
    - |-
      this (essay|article|paper|report|analysis|piece|guide) (will )?(explor|examin|argu|delv|analy[sz]|
      investigat|trac)(e|es)
    - ^(to (truly |fully )?(understand|appreciate|grasp)|by (examining|exploring|analy[sz]ing|tracing))
    - ^(understanding|examining) (the|how|these|this|why)
    - "{it_is} (important|crucial|essential|vital|imperative) to (understand|recogni[sz]e|consider|acknowledge|examine)"
    - this (report|article|analysis|guide|post) (provides|offers|presents|covers|synthesi[sz]es|breaks down|(will )?walks? you)
  examples:
    match: [This essay will explore three causes.]
    no_match: [This essay won a prize.]

- id: stock-transition
  category: micro_patterns
  points: 1
  weak: true
  habit: true
  why: A formal connective that only says another sentence follows.
  fix: Cut it; the order of the sentences already says so.
  replace:
    ^(moreover|furthermore),(?= \w)(?! (though|however|enough|and|furthermore|moreover|additionally)\b): ""
  patterns:
    - ^(moreover|furthermore|additionally|notably|importantly|crucially|interestingly|consequently|conversely|nonetheless|indeed|simultaneously|yet|and yet),
  suggest:
    ^(?:notably|importantly|crucially|interestingly|indeed),(?= \w)(?! (though|however|enough|and)\b): ""
    ^additionally,: Also,
    ^(?:nonetheless|and yet|yet),: Still,
  examples:
    no_match: [The dish is notably salty.]
    fixed:
      Moreover, the roof leaks.: The roof leaks.
    suggested:
      Additionally, the roof leaks.: Also, the roof leaks.

- id: not-just
  category: hard_tells
  points: 5
  holds_names: true
  why: It denies a smaller claim that nobody made, to make the real one sound larger.
  fix: State both things plainly, or only the one that matters.
  patterns:
    - not (just|merely|simply) {gap}(,| |—)but( also| rather| as)?
    - '{is_not} (just|merely|simply|only) (?![^.!?;\n]{1,90} but ){gap}([,;:.] |{dash}){pronoun}(''s|''re| {be})'
    - (doesn't|don't|didn't|does not|do not|did not|won't|can't) (just|merely|simply) {gap}([,;:.] |{dash}){pronoun}('ll| will)?
    - (is|are|was|were|it's) (far |so much |much )?more than (just|a mere|merely|simply)
    - ^more than just an? {phrase},
    - (?<=\bis |are |was |'s |'re )(so much |far |much )?more than an? {phrase}{pause}(it|they|this)('s|'re| {be}) (an?|the)(?= )
    - not (just|merely|simply) about
  suggest:
    not (?:just|merely|simply) (?!{finite} )({half}),? but also(?! {pronoun}\b): \1 and
    (?<=\w )(?<!n't )not just (({preposition}) {half}),? but(?= \2 ): \1 and
  examples:
    match: [It won't just last a year; it will last ten.]
    no_match: [It is not just. The court agreed.]
    suggested:
      It matters not just to owners, but to tenants.: It matters to owners and to tenants.

- id: not-only
  category: hard_tells
  points: 1.25
  weak: true
  habit: true
  holds_names: true
  why: "\"Not only... but also\" dresses up a plain \"and\"."
  fix: Join the two with "and".
  patterns:
    - not only {gap}(,| |—)but( also)?
  suggest:
    '{joinable}not only (?!{finite} )({half}),? but also(?! {pronoun}\b)': \1 and
  examples:
    match: [Not only did it rain but the tent leaked.]
    no_match: [It is not only mine.]
    suggested:
      The hedge not only shelters birds but also stops the wind.: The hedge shelters birds and stops the wind.
      It is not only cheap but also quiet.: It is cheap and quiet.

- id: staged-contrast
  category: micro_patterns
  points: 1.75
  weak: true
  pool: rhetoric
  habit: true
  holds_names: true
  why: A denial that is there only to set up the statement after it.
  fix: Keep the statement and drop the denial.
  patterns:
    - not (?!{just} )({preposition}|because|an?|the) {phrase}(,| |—) ?but (rather )?({preposition}|because|an?|the)
    - (wasn't|isn't|weren't|was not|is not) {phrase}([,;:.] |{dash})(it|they)('s| {be})
    - (no longer|never) {phrase}([:,;] |{dash})(but|{pronoun} {be})
    - ^not (because|with|in|from|the|a|an|yet|quite|exactly|really|just|anymore)
    - (?<=—)not|^far from (being )?\w+|rather than (merely|simply|just)
    - |-
      (?<=, )not (just |only )?(an?|the|{their}|{preposition}) {word}( {word}){0,2}(?=\.)|
      (?<=, )not (?!yet|least|all|really|quite){word}(?=\.)
    - ^(it|that|this|they) (doesn't|isn't|wasn't|didn't|aren't|don't) {claim}\. (it|they|that)(?= |')
    - (?<=— )not|(?<=, )(and )?not the other way (a)?round
  examples:
    match: ["She stayed not for the pay, but for the view."]
    no_match: [She did not stay.]

- id: vague-attribution
  category: sourcing
  points: 3
  unless_cited: true
  why: It leans on an authority that it does not name.
  fix: Name who said it and where, or cut the claim.
  patterns:
    - ^{authorities} {opine}|^{of_a_field} {authorities} {opine}
    - (?<=, |but |and |while |though |yet |why |as |that |what |— |—){authorities} {opine}
    - (?<=, |but |and |while |though |yet |why |as |that |what |— |—){of_a_field} {authorities} {opine}
    - |-
      ^((many|some|numerous|several|recent|countless) )?(studies|research|industry reports)
      (consistently )?((has|have) (consistently )?(shown|found|suggested)|shows?|suggests?|indicates?|proves?)
    - ^(many|some) (people |in the (industry|field|sector) )?(believe|argue|would argue|contend)
    - ^(science|the (science|research|data|evidence)|a (recent|new) study|surveys|a growing body of \w+|(mounting|growing|emerging) (evidence|research)) (says|is clear|backs|shows?|suggests?|found)
    - |-
      (?<=, |but |and |that )(studies|research) (shows?|suggests?|(has|have) (shown|found|linked))|
      (backed|supported) by (science|research)|science-backed
    - (widely|often) (regarded|considered|hailed|praised|seen|cited|described|recogni[sz]ed) (as|for)
  examples:
    match: [Experts agree that sleep matters.]
    no_match:
      - Experts at Corvane College say that sleep matters.
      - Studies show [a small effect](https://example.org/paper).
