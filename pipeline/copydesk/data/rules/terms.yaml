# Pieces of pattern that rules share. `{name}` in a pattern stands for the entry here.

# Verb endings: highlight{s}, underscor{e}, embod{y}.
s: (s|ed|ing)?
e: e|es|ed|ing
y: y|ies|ied|ying

word: '[\w''-]++'
words: ({word} ){0,2}
# Some of a sentence, some of a clause, and all that is left of a sentence.
gap: '[^.!?;\n]{1,90}?'
phrase: '[^.!?,;:—–()"\n]{1,70}?'
rest: '([^.!?\n]|[.!?](?=\w)){0,300}'
stop: (?=[.!?;\n])
last: (?=\n)
dash: ' ?— ?| – | -- '

be: is|are|was|were
it_is: it's|it is
pronoun: it|this|that|they|he|she|we|you|i
their: his|her|their|its|my|our|your
the: the|a|an|this|that|these|those|{their}
subject: |-
  {pronoun}|the|a|an|these|those|there|{their}|many|most|some|few|every|all|each|no
is_not: |-
  isn't|aren't|wasn't|weren't|is not|are not|was not|were not|it's not|that's not|they're not
just: just|only|merely|simply
finite: |-
  is|are|was|were|has|have|had|do|does|did|can|could|will|would|may|might|must|should|shall
preposition: in|on|for|to|by|with|of|from|at|about|through|across|among|within|as|into

# After "It's worth noting that", a second "that" clause would be left hanging by the cut.
lone_clause: |-
  (?=,? [^ \n]+ [^ \n])
  (?!((?! (says?|said|means?|shows?|adds?|warns?) )[^.!?\n]){0,300}( and| but| or|[,;])( also)? that )
  (?!{rest}[?])(?! {words}(down|to (him|her|them))[.,])
note: noting|mentioning|remembering|pointing out|emphasi[sz]ing|highlighting|stressing
to_note: |-
  (important|crucial|essential|vital|worthwhile) to
  (note|mention|point out|emphasi[sz]e|highlight|stress)
modern: |-
  fast-paced|fast paced|fast-moving|digital|modern|interconnected|hyper-connected|hyperconnected|
  connected|ever-changing|ever-evolving|rapidly changing|rapidly evolving|competitive|busy|hectic|
  dynamic|complex|data-driven|tech-driven|technology-driven|globali[sz]ed|increasingly \w+
era: world|age|era|landscape|society|environment|climate

# What can follow a verb but not the noun that is spelt the same way.
object: (?= (the|a|an|{their}|how|these|those|such)\b)
# A noun follows, so the word before it is an adjective and not part of a list.
noun: (?= (?!({preposition}|and|or|but|that|than|{the}|{finite})\b)[a-z])
plural: (?= ({word} )?\w+[^su\W]s\b(?!')(?! (is|was|has)\b))
fostered: |-
  (?= ({the} )?({word} )?(sense|culture|trust|innovation|collaboration|growth|creativity|
  understanding|dialogue|cooperation)\b)

grand: |-
  crucial|pivotal|vital|critical|key|significant|central|essential|integral|instrumental|major|
  important|fundamental|indispensable
weight: |-
  importance|significance|need|necessity|urgency|value|power|potential|complexity|complexities|
  challenges?|dangers?|risks?|severity|gravity|seriousness|commitment|impact|role|fragility|
  vulnerability|vulnerabilities|tensions?|difficulties|concerns?|depth|scale|resilience
virtue: |-
  power|strength|importance|resilience|dedication|commitment|determination|ingenuity|skill|
  patience|quality|popularity|perseverance|craftsmanship|creativity|value|appeal|ability|
  hard work|talent|courage|success|influence|generosity
feeling: |-
  relief|fear|dread|unease|anxiety|panic|guilt|shame|grief|sadness|sorrow|regret|longing|loss|
  nostalgia|excitement|anticipation|joy|pride|hope|wonder|awe|calm|peace|anger|frustration|
  curiosity|confusion|disbelief|doubt|recognition|amusement|determination|purpose|belonging|
  gratitude|loneliness|envy|jealousy|nausea|trepidation|resignation|urgency|comfort|emotions?|
  exhaustion|surprise|concern|apprehension|disappointment|familiarity|detachment|unreality
body: |-
  eyes?|gaze|voice|face|faces|hands?|fingers|heart|mind|breath|expression|tone|lips|brow|
  shoulders|smile|movements|words|footsteps|features|skin|thoughts|presence|laughter|pulse

piece: |-
  article|blog post|post|draft|version|essay|story|rewrite|summary|overview|piece|paragraph|outline|
  revision|introduction|guide|text
revise: |-
  expand|revise|shorten|adjust|rewrite|add|make|elaborate|continue|tailor|turn|draft|write|provide|
  create|generate|change|refine|tweak|include|edit|go deeper|suggest

# For turning "not just X but Y" into "X and Y". X must be simple, or "and" would join the wrong words.
half: (?!(and|or|that|which|who|but|not)\b){word}( (?!(and|or|that|which|who|but|not)\b){word}){0,9}
belittled: |-
  {words}({word} )?(fad|trend|buzzword|luxury|dream|myth|coincidence|accident|toy|option|formality|gimmick|
  footnote|afterthought|nice-to-have|slogan|theory|hobby|phase|fantasy|possibility|whim|perk|bonus|mere)\b
restated: ([,;.] |{dash})it('s| is| was)( also)?
noun_follows: |-
  (?= ({word},? ){0,3}{word}(?<!ed)([.,;:]| ({preposition}|that|where|whose)\b))
  (?! ({word} ){1,4}(?<!that ){finite}\b)
joinable: |-
  (?<=\w )(?<!do )(?<!does )(?<!did )(?<!n't )(?<!and )(?<!but )(?<!if )(?<!when )(?<!because )
  (?!(?<=that )not \w+ (?!\w+(s|ed) ))
