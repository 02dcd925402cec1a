# Telling the reader that something matters, in place of showing why.

- id: inflated-significance
  category: hard_tells
  points: 4
  why: It asserts importance instead of giving the fact that would show it.
  fix: Say what changed as a result, or cut the claim.
  patterns:
    - |-
      (serv{e}|stands?|stood|standing|acts?) as (an? )?{words}(reminder|symbol|beacon|monument|
      warning|cornerstone|catalyst|blueprint|lesson)
    - (stark|powerful|poignant|sobering|constant|grim|painful|vivid|chilling|cruel|harsh|tragic|somber|bittersweet|haunting|gentle|humbling|timely|quiet) reminders?
    - |-
      (mark|represent|signal){s} an? {words}(turning point|milestone|watershed|shift|new era|
      new chapter|departure|step forward|leap|moment)
    - (pivotal|watershed|defining|seminal) (moment|role|point|chapter|shift)
    - (indelible|lasting|enduring) (mark|legacy|impression|impact|appeal|power|influence|relevance)
    - (cannot|can't|can not|can hardly) be (overstated|overemphasi[sz]ed|understated)
    - (cement|solidif)(s|ed|ing|{y})? {their} ({word} )?(place|status|position|reputation|legacy|role)
    - usher{s} in an? ({word} )?(era|age)|profound (impact|implications|effect|shift|influence)
    - |-
      (underscor{e}|highlight{s}|emphasi[sz]{e}|underlin{e}|reaffirm{s}|reinforc{e}) {the}
      {words}{weight}
  suggest:
    (?:underscores|highlights|underlines)(?= the need for | how ): shows
    "{unqualified}(?:serves|stands) as a (?:stark |powerful |poignant |sobering |vivid )?reminder": is a reminder
    (?:stark|powerful|poignant|sobering|vivid|chilling|haunting) (reminders?): \1
  examples:
    match: [The flood serves as a stark reminder of the river's reach.]
    no_match: [The barn serves as a classroom.]
    suggested:
      The scar serves as a stark reminder of the fire.: The scar is a reminder of the fire.
      The delay underscores the need for a second crane.: The delay shows the need for a second crane.

- id: crucial-role
  category: hard_tells
  points: 2.25
  weak: true
  why: It calls something important without saying what it does.
  fix: Say what it does.
  patterns:
    - play{s} an? ({word} )?{grand} (role|part)
    - "{grand} (step|aspect|component|element|milestone|factor|blow|shift|challenge|implications|concerns?|impact)s?"
    - (is|are|remains?|becomes?|proved?|proves|be) (crucial|paramount|vital|essential|imperative|pivotal|invaluable|instrumental)
    - the (importance|significance) of|the (urgent|critical|pressing|growing|ongoing|crucial) need
    - |-
      (is|are|was|were) (characteri[sz]ed|distinguished) by|
      represent(s|ed) an? ({word} )?(significant|major|rare|critical|unique|distinct|fundamental)
    - (serves?|served|functions?|functioned) as (an?|the) ({word} )?(critical|primary|central|key|major|focal|case study|hub|foundation|bridge|backdrop)
    - (commitment|dedication) to|(has|have) the potential to|(is|are|was) poised to
  examples:
    match: [Volunteers play a vital role at the museum.]
    no_match: [She plays a small role in the second act.]

- id: claimed-standing
  category: hard_tells
  points: 2.75
  weak: true
  why: It vouches for the subject's fame or importance, in place of saying what it did.
  fix: Give the prize, the figure or the name of whoever said so.
  patterns:
    - (one of|among) the most (significant|prominent|influential|important|notable|celebrated|recogni[sz]able|distinctive|iconic|powerful|consequential|ambitious|respected|decorated|dramatic)
    - |-
      (gain{s}|rose to|rise to|achiev{e}|earn{s}|garner{s}|came to) ({word} ){0,2}(prominence|recognition|notoriety|renown)|
      (is|are|was|remains?) ({word} )?(notable|noteworthy|renowned|celebrated|recogni[sz]ed|remembered|significant) (for|as)
    - |-
      (cultural|historical|historic|ecological|architectural|scientific|strategic|lasting|symbolic|broader) (significance|resonance|relevance)|
      {their} (status|reputation|standing|position|role) as an? ({word} )?(major|leading|key|premier|central|prominent|cult|symbol|pioneer|hub|versatile|rising)
    - |-
      (occup{y}|holds?|held) an? (unique|special|distinct|distinctive|central|prominent|significant|singular|notable) (place|position|niche)|
      (stands?|stood|remains?|emerged) as (an?|one of)(?= )|
      remains? an? (\w+ly )?(key|vital|central|significant|prominent|powerful|notable|popular|influential|important|landmark|defining)
    - |-
      (an?|the) (key|central|prominent|leading|towering|influential|pioneering|defining|notable) (figure|voice|feature|characteristic|player|driver|contributor|example|theme|force|pillar)s?|
      (?<=, )(most )?notably|highly (regarded|acclaimed|influential|respected|successful|significant)
    - |-
      (independent|reliable|multiple|major|institutional|reputable|mainstream) ({word} ){0,2}(sources|outlets|coverage|reporting)|
      (widely|extensively|well)[- ](covered|documented|reported|recogni[sz]ed|discussed)|
      (extensive|significant|widespread|sustained) (media |press )?coverage
    - |-
      (long|rich|distinguished|illustrious|storied|remarkable) (and \w+ )?career|
      continu{e} to (serve|play|attract|influence|be (celebrated|remembered))|
      (significant|substantial|lasting|major|notable) contributions? to
    - mark{s} (the (beginning|start|culmination|end) of an?|an? (\w+ )?(evolution|transition|return|breakthrough))|the culmination of
    - |-
      (is|are|was|were) (\w+ly )?(defined|marked|shaped|underpinned) by (an?|its|their)|
      (serv{e}|act{s}|function{s}) as (both|an? (\w+ )?(model|symbol|metaphor|vehicle|showcase))
    - (social|cultural|economic|political|historical),? (and )?(social|cultural|economic|political) (fabric|life|identity|impact|context|forces|factors)
  examples:
    match: [The mill holds a special place in local memory., She rose to national prominence.]
    no_match: [The mill holds two wheels., It is one of the most northerly farms.]

- id: this-highlights
  category: hard_tells
  points: 3
  weak: true
  why: The sentence explains what the last one was meant to show.
  fix: Cut it, or add the new fact that it hints at.
  patterns:
    - |-
      ^(this|these|the(?! highlight)|such|it|{their}) ({word} ){0,4}(highlights?|underscores?|underscored|reflects?|
      showcases?|exemplifies|signals|signifies|marks|illustrates|embodies|aims? to|seeks to|
      promises|serves as|raises|comes (amid|as|at a time))
    - |-
      ^(this|these) ({word} )?(incident|case|move|development|decision|initiative|shift|event|
      discovery|findings|situation|transformation|tragedy|dynamic|phenomenon|evolution|trend)
  examples:
    match: [This episode highlights a wider problem.]
    no_match: [We watched the highlights.]

- id: ing-commentary
  category: hard_tells
  points: 4
  quote: clause
  why: A trailing "-ing" clause comments on the fact instead of adding one.
  fix: End the sentence before the comma. If the clause holds a fact, give it its own sentence.
  patterns:
    - |-
      (?<=, )((further|thereby|thus|ultimately|once again) )?(highlighting|underscoring|emphasi[sz]ing|
      showcasing|underlining|reflecting(?! on)|signal?ling|symboli[sz]ing|cementing|solidifying|reinforcing|
      fostering|demonstrating|illustrating|embodying|reaffirming|exemplifying|paving|ushering|
      marking (a|an|the)|contributing to|setting the stage|serving as)(?= [^ \n]+ )(?!( and| or) )
  suggest:
    (?<=, )marking an? (?:significant|major|important|key) (?:milestone|step forward)(?=\.): ""
  examples:
    match: ["Sales doubled, underscoring the strength of the brand."]
    no_match: [Highlighting the text turns it yellow.]
    suggested:
      The line opened in May, marking a major milestone.: The line opened in May.

- id: ing-consequence
  category: micro_patterns
  points: 2.5
  weak: true
  habit: true
  quote: clause
  why: A trailing "-ing" clause tacks on an effect that nobody is made to answer for.
  fix: Give the effect its own sentence and subject, or cut it.
  patterns:
    - |-
      (?<=, )((further|thereby|thus|ultimately|potentially|often|effectively) )?(ensuring|creating|
      offering|providing|enabling|enhancing|promoting|transforming|shaping|reshaping|sparking|
      prompting|raising|leaving|making it an?|leading to|suggesting|indicating|revealing|adding (to|a|an)|
      drawing|aiming|promising|positioning|blending|proving|affecting|impacting|boosting|driving|
      reminding|inviting|challenging|forcing|turning|urging|stressing|citing|noting|stating|arguing|
      expressing|acknowledging|focusing|addressing|exploring|examining|capturing|bringing|
      seeking|representing|establishing|confirming|maintaining|facilitating|resulting in|encompassing|influencing|causing|fuel?ling|inspiring|celebrating)(?= [^ \n]+ )(?!( and| or) )
    - (?<=, )(further|thereby|ultimately|potentially|effectively) \w+ing
    - (?<=, )with (many|some|others|\w+s) (\w+ly )?(calling|expressing|praising|arguing|urging|questioning|citing|warning|hoping)
  examples:
    match: ["The line reopened, creating new options for commuters."]
    no_match: [They are creating a garden.]

- id: tidy-closer
  category: hard_tells
  points: 4
  why: A tidy ending that adds nothing to what was said.
  fix: Cut it and end on the last fact.
  patterns:
    - the future ({word} ){0,4}(looks|is|remains) (bright|promising|uncertain)
    - a (journey|marathon), not a (destination|sprint)|your (future self|{word}) will thank you
    - ^as we (look (ahead|to the future|forward)|move forward|continue to|navigate|embrace|stand)
    - (a|an) (brighter|better|more {word}(,? (and )?{word}){0,2}) future
    - ^(only time will tell|the future (looks|is) bright|the possibilities are (endless|limitless))[.!]|^in conclusion(?=,)
    - only time will tell|the possibilities are ({word} )?(endless|limitless)|one thing (is|was|remains) (for )?(clear|certain|sure)
    - ^by (embracing|fostering|prioriti[sz]ing|leveraging|harnessing|understanding|working together)
    - ^as {phrase} continues? to (evolve|advance|mature|improve|develop)|we can expect (to see|even)
  suggest:
    ^in conclusion(?=, {subject} ): ""
    ^(?:only time will tell|the future (?:looks|is) bright|the possibilities are (?:endless|limitless))[.!]: ""
  examples:
    match: ["One thing is clear: the hall needs a roof."]
    no_match: [The inquiry came to its conclusion in May.]
    suggested:
      In conclusion, the bridge is sound.: The bridge is sound.
      The trial ends in May. Only time will tell.: The trial ends in May.

- id: open-ending
  category: hard_tells
  points: 1.75
  weak: true
  why: A gesture at the future or at a moral, where a fact would do.
  fix: Say what happens next and when, or cut it.
  patterns:
    - |-
      remains? to be seen|
      remains? (unclear|uncertain|unresolved|committed|hopeful|optimistic|vigilant|steadfast|elusive|a (mystery|challenge|priority))
    - for (years|generations|decades) to come|(for )?future generations|in the (years|months) ahead
    - ^(ultimately|overall|in the end|in essence|in summary|to sum up|all in all|looking ahead|moving forward),
    - ^as (the|this) {words}(continues?|unfolds?|progresses|evolves?|grows?|approaches|develops)
    - continu{e} to (evolve|grow|shape|inspire|unfold|resonate|captivate|thrive|grapple|face|draw)
    - (is|was) (only|just) (the )?beginning|far from over|(would|will) never be the same
    - (and|but) (maybe|perhaps|somehow),? (just maybe|that was|that's|that is)|(that|it) was enough
    - the road ahead|eagerly (await|anticipat)\w*|(is|are) (sure|bound) to
  suggest:
    for (years|generations|decades) to come: for \1
  examples:
    match: [Whether it works remains to be seen.]
    no_match: [The remains can be seen from the road.]
    suggested:
      The oak will stand for decades to come.: The oak will stand for decades.
