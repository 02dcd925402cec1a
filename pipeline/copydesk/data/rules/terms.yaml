# Pieces of pattern that rules share. `{name}` in a pattern stands for the entry here, or else for
# the list of that name in english/grammar.yaml.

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
preposition: in|on|for|to|by|with|of|from|at|about|through|across|among|within|as|into
# No later clause depends on the announcement, as in "worth noting that it rose, and why".
lone_clause: |-
  (?=,? [^ \n]+ [^ \n])(?!{rest}([?]|(and|but) (also |not )?(worth|important)))
  (?!{rest}(, (because|since|as|though|although) (it|this|that)| (even if|if only|and (why|when|how|where)))\b)
  (?!((?! (says?|said|means?|shows?|adds?|warns?) )[^.!?\n]){0,300}( and| but| or|[,;])( also)? that )
# Words that a clause can follow directly, once the announcement between them is cut.
after_a_link: |-
  (?<=; |—|— |however, |still, |also, |said, |though, |moreover, |furthermore, |course, |
  addition, |world, |, and |, but |\. and |\. but |\nand |\nbut )
# A cut takes in the next word for its capital, and so would hold up that word's own fix.
no_tell_next: (?!,? (delv|in today's|it('s| is) (also )?(worth|important)))
# A colon, and then no bare noun phrase, which would be a fragment by itself.
a_clause_next: (?=[:] \w)(?![:] (an?|the|{their}) (?!{phrase} {finite}(n't)? ))
really: (also |certainly |definitely |really |still |especially )?
noting: worth noting|(important|crucial|essential|vital|worthwhile) to note
mentioning: |-
  worth (mentioning|remembering|pointing out|emphasi[sz]ing|highlighting|stressing)|
  (important|crucial|essential|vital|worthwhile) to (mention|point out|emphasi[sz]e|highlight|stress)
to_remember: (important|crucial|essential|vital) to (remember|keep in mind)
restless: |-
  fast(-| |- )paced|fast-moving|ever[- ](changing|evolving)|(rapidly|constantly) (changing|evolving)
modern: |-
  {restless}|digital|modern|interconnected|hyper-?connected|connected|competitive|busy|hectic|
  dynamic|complex|data-driven|tech-driven|technology-driven|globali[sz]ed|increasingly \w+
and_modern: (,? (and )?{modern})?
era: world|age|era|landscape|society|environment|climate
# What would lose its noun if "today's world" were cut.
about_the_era: |-
  ,? (where|which|with its|in which|one (that|where|in|of)|full of|
  (\w+ed|driven|laden|brimming|teeming|buzzing) (by|with))\b| (of|that|when|with|and)\b
in_apposition: |-
  , (unlike|as (in|opposed))\b|
  , {the} {words}({era}|time|place|period)\b|
  , ({the}|\w+'s) ((?!{finite} ){word} ){0,5}{word},(?! (and|but|so|or|yet|which|while|because)\b)
# Where "in" belongs to the word before it.
not_living: (?<!live |lives |living |exist |exists |believe |interest |interested |part |faith )
# Not a noun, a program or a title: "a delve into", "plug delve into", "Delve into Design".
as_a_verb: |-
  (?<!\ba |the |\bhis |their |\bmy |\bour |deep |quick |ed |integrate |integrating |integrates |plug |plugs |
  build |built |wire |hook |load |bring |brought |\bput |merge |install |\bport |\bturn |bundle )
  (?!(?-i:Delv\w+ into (the |an? )?[A-Z]))
deeper: ( (a (little|bit)|more|ever|even|much|too|far))?( (deep|deeper|deeply|further|straight|right|back))?
# A noun follows, so the word before it is an adjective and not part of a list.
noun: (?= (?!({preposition}|and|or|but|that|than|{the}|{finite})\b)[a-z])
plural: (?= ({word} )?\w+[^sui\W]s\b(?!'|-))(?! ({word} )?\w+[^sui\W]s (?!as |across )\w+s\b)
not_money: |-
  (?! {words}(debt|balance sheets?|funds?|portfolios?|investments?|capital|assets|equity|company|
  positions?(?! (as|in|to)\b))\b)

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
  heritage|vision|resolve|expertise|teamwork|leadership|hard work|talent|courage|success|influence|generosity|efforts?|spirit|passion|ambition
# "It is a testament to her skill that..." needs its noun.
a_virtue: (?= ({the} )?({word} ){0,3}{virtue}[ .,]| how )(?!{rest} that )
# Not "also plays", which would become "also is".
unqualified: (?<!ly |also |still |often |now |even |never |always )
boasted: (?= (an?(?! lot| bit| little| great deal| good deal)|some of|over|more than|stunning|breathtaking|impressive|\d[\d,]*) )
scenery: |-
  (?= (in|among|amid|between|within|along|on|at) (the )?({word} ){0,2}(hills|heart|
  mountains|valley|foothills|woods|countryside|coast|cliffs|shores?|banks|vineyards)\b)
# Where a building or a town may be "tucked" or "perched".
a_setting: |-
  (?= (away )?(\w+ )?({word},? ){0,4}(hills?|hillside|mountains?|valley|foothills|woods|forests?|
  countryside|coast|coastline|cliffs?|shores?|banks|vineyards|corner|streets?|lanes?|alley|bay|cove|
  ridge|spit|peaks|fold|bend|heart|edge|slopes?|river|sea|lake|hilltop|peninsula|(?-i:[A-Z])\w+)\b)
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
joinable: |-
  (?<=\w )(?<!do )(?<!does )(?<!did )(?<!n't )(?<!and )(?<!but )(?<!if )(?<!when )(?<!because )
  (?!(?<=it is |it's |it was )not [^.!?\n]{1,120} (that|who) )
  (?!(?<=that )not \w+ (?!\w+(s|ed) ))

# A denial, the pause after it, and the same subject again.
denied: |-
  {is_not}|we're not|you're not|i'm not|he's not|she's not|(was|were) never|it's never
claim: '[^.!?;:—–"\n]{2,80}?'
pause: '[.;:,] |\.\n|{dash}'
hard_pause: '[.;:] |\.\n|{dash}'
is_again: (it|they|that|this|he|she|we|you|i)('s|'re|'m| is| are| was| were| am)
# After these, a denial reports a fact, and what follows explains it.
no_plain_fact: |-
  (?! (yet|always|able|sure|clear|possible|available|necessary|allowed|going|the (case|only|first)|
  currently|quite|very|too|as|so|all|much|enough|true|easy|perfect|to|there|here|in|on|at|alone|particularly|overly|made|\w+ed)\b)
no_aside: (?! (not|also|still|just that|been|got|going|worth|possible|likely|why|because of|true)\b)
doesnt: don't|doesn't|didn't|do not|does not|did not|won't
# What a writer holds back in order to announce it.
punchline: |-
  thing|truth|catch|kicker|twist|secret|trick|deal|rub|reality|irony|lesson|takeaway|upshot|payoff|
  part|problem|point|reason|result|answer|verdict|difference|fix|magic|surprise|bottom line|
  (good|bad|best) news|question|goal|culprit|beauty|key|outcome|math|pattern|paradox|message
opener: (but |and |so |now,? |yet |still, )?
authorities: |-
  experts|analysts|observers|critics|commentators|insiders|researchers|scientists|economists|
  historians|scholars|psychologists|nutritionists|dermatologists|dietitians|doctors|specialists|
  advis[eo]rs|planners|strategists|skeptics|sceptics|proponents|advocates|supporters|watchers
a_field: industry|market|health|financial|security|policy|legal|sleep|nutrition|political|climate|privacy
of_a_field: (many|some|most|several|leading|top|other)( {a_field})?|{a_field}
opine: |-
  ((widely|generally|often|increasingly|now|also|largely|have( long)?) )?(say|said|agree|believe|
  suggest|argue|argued|warn|warned|note|noted|contend|predict|recommend|expect|caution|advise|counter|
  point (out|to)|estimate|see|call|stress|worry|fear|remain divided|are (divided|split))
praised: |-
  charm|beauty|magic|allure|splendou?r|grandeur|wonders?|serenity|tranquil?lity|elegance|luxury
# No second verb hangs on the announcement, as in "worth noting that date and keeping it".
that_follows: |-
  (?=( here)? that(:|,? [^ \n]+ ))(?!{rest}([?]| (and|or|but) (also |not )?(worth|important|to|\w+ing)\b))

# What a commentator passes judgement on, and the judgements.
matter: |-
  implications?|stakes|logic|math|maths|reality|appeal|pitch|premise|promise|shift|timing|numbers|
  message|signal|contrast|playbook|formula|irony|upside|potential|payoff|impact|stat|calculus|
  consequences|effects?|lesson|takeaway|trend|pattern|picture|verdict|opportunity|momentum|
  direction( of travel)?|evidence|truth|difference|gap|trade-?off|reaction|response|economics|pressure
judged: |-
  (\w+ly |far |much |a (bit|little) )?(enormous|huge|massive|profound|simple|clear|straightforward|
  stark|striking|staggering|sobering|telling|real|undeniable|unmistakable|compelling|immediate|swift|
  brutal|obvious|palpable|significant|far-reaching|messier|murkier|(not )?subtle|anything but \w+|
  more (complicated|complex|nuanced|mixed)|(hard|impossible) to (ignore|miss|overstate))
upend: |-
  reshape|redefine|upend|revolutioni[sz]e|remake|reinvent|ripple (across|through)
enthusiasts: |-
  foodies|(history|art|architecture|film) buffs|(nature|beach|food|art|wine|coffee|outdoor|culture)
  (lovers|enthusiasts|vultures)|thrill[- ]seekers|adventure seekers|adrenaline junkies
fanfare: critical|crucial|pivotal|delicate|precarious|fraught|key|defining

# Parts of the clichés in trades.yaml and uplift.yaml.
gushing: |-
  (deeply |quietly )?(haunting|luminous|searing|tender|moving|poignant|powerful|quiet|lyrical|sweeping|gripping|
  riveting|unflinching|heartfelt|stunning|masterful|profound|intimate|raw|rich|bold|beautiful|towering|
  magnetic|mesmeri[sz]ing|electric|commanding|breathtaking|soaring|dazzling|devastating|thoughtful|nuanced)
artfully: deftly|effortlessly|seamlessly|masterfully|expertly|skil+fully|beautifully|perfectly|artfully|gracefully|cleverly
mingles: (weav|balanc|combin|captur|fus|juggl|bridg|pair|blend|mix|walk|straddl)(e|e?s|ed|ing)?|marr{y}
allure: |-
  elegance|sophistication|luxury|glamour|warmth|charm|character|personality|whimsy|drama|magic|
  romance|nostalgia|flair|style|class|indulgence|serenity|calm
mettle: grit|heart|passion|resilience|determination|belief|character|courage|dedication|perseverance|hard work|desire|spirit
# Who or what an editorial calls on.
all_of_us: we|leaders|policymakers|lawmakers|governments?|companies|businesses|society|all of us
renown: |-
  legacy|impact|influence|contributions?|dedication|commitment|achievements|story|career|journey|
  versatility|significance|reputation
# A clause surely follows "that", which points at a thing in "It is worth noting that date".
a_clause: |-
  (?= (the|an?|it|this|these|those|there|they|he|she|we|you|i|{their}|many|most|some|few|all|no|not|nobody|both)\b| {word} (?!can )(?!will )(?!may ){finite}(n't)? )
  (?! {word} (next|same|first|moment|minute|time|day|week|morning|afternoon|evening|matter|way|other|second)\b){lone_clause}
# What is said of the present day only out of habit.
cliched: "{restless}|digital(?= (age|era))|modern|busy|hectic|interconnected|hyper-?connected"
# Those whom a seller surveys.
patrons: guests|customers|users|clients|buyers|visitors|subscribers|shoppers|testers
