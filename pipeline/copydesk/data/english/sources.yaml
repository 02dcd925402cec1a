# How sources label their tables, and how they take back what they said.

empty-labels:
  about: >-
    Labels of a row or a column that add nothing to the figure.
  words: >-
    year date name value figure amount number total count
  finds: [Amount]
  ignores: [Revenue]

time-columns:
  about: >-
    Headers of a column that says when a row's figures held.
  patterns:
    - '(?:(?:financial|fiscal|calendar|tax) )?year|fy|date|month|quarter|period|season|week'
  finds: [Financial year]
  ignores: [Opened]

year-labels:
  about: >-
    Labels of a row or a column under which 1998 is a year, even among other numbers.
  patterns:
    - '{time-columns}|years|dates|since|until|built|born|start|end|launch|release|expir(?:y|es)'
    - '(?:found|establish|open|reopen|clos|complet|launch|releas|publish|join|start|end|elect|di)ed'
    - 'opens|closes|starts|ends'
  finds: [Founded, Year built]
  ignores: [Homes]

key-columns:
  about: >-
    Headers of a first column that only numbers the rows.
  patterns:
    - '(?:\w+ )?(?:id|code)|#|no\.?|ref|index|rank'
  finds: [ID, Ward code]
  ignores: [Route]

unit-columns:
  about: >-
    Headers of a column that gives the unit of a row's figures.
  words: >-
    unit currency
  finds: [Unit]
  ignores: [Units sold]

void:
  about: >-
    What a source calls a passage that must not be used.
  patterns:
    - 'withdrawn|retracted|superseded|struck(?: out)?|outdated|out of date|obsolete|incorrect'
    - 'wrong|do not (?:use|quote|publish|cite)|don[''’]t use|ignore|disregard'
    - 'not (?:true|correct|right)|untrue|inaccurate'
  finds: [superseded, do not use]
  ignores: [withdrew]

stale:
  about: >-
    A note-taker's mark on a figure that is still to be checked, or that has since changed.
  patterns:
    - '[(\[](?:(?:to |please )?(?:check|verify|confirm)(?: this)?|tb[cd]|unverified|citation needed|\?+)[?!]?[)\]]'
    - '\d[^.;]{0,30}(?:\(|-> ?|→ ?)now [$£€]?\d\w*'
  finds: ['It seats 60 [check].', It seats 60 (now 80).]
  ignores: [It now seats 60., 'It seats 60 (check the plan for exits).']

marked-void:
  about: >-
    A label that voids the sentence or the table row that carries it.
  patterns:
    - '\A\W*(?:{void}|old(?: figures?| version)?|deleted|myth|rumou?r)(?: \w+)?(?: \([^()]*\))? ?(?::| [-–—] )'
    - '\((?:since |now |figure )?{void}(?:[,:;][^()]*| (?:on|in|by) [^()]*|\.)?\)'
    - '(?:\A|[-–—] |[:;,] )(?:since |now )?{void}(?:[,:;] {void})?[.!]?\Z'
    - '\b(?:status|notes?): {void}'
    - '(?:\(|(?:since|later|now) )(?:corrected|revised|amended)(?: up| down)?(?: to|:) [$£€]?\d\w*'
    - '(?-i:WITHDRAWN|RETRACTED|SUPERSEDED|DO NOT USE)'
    - '{stale}'
  finds:
    - 'Withdrawn: the quay cost £3m.'
    - The quay cost £3m (superseded).
    - The quay cost £3m - do not use
  ignores: [The bill was withdrawn., The answer was wrong.]

void-headings:
  about: >-
    A heading that voids its whole section.
  patterns:
    - '\A\W*{void}\W*\Z'
    - '\A(?:{void}|old|previous|earlier) (?:figures?|numbers|notes|drafts?|versions?|data|text)'
    - '[-–—(:,] ?{void}\W*\Z'
    - '\A(?:withdrawn|retracted)(?: article)?:'
  finds: [Withdrawn, Superseded figures, 'Costs (do not use)']
  ignores: [What went wrong, Withdrawn bills of 2024]

pointer:
  about: >-
    Words that point back at something that the source said.
  patterns:
    - '(?:this|that|these|those|the (?:above|previous|earlier|last)) (?:\S+ )?(?:figures?|numbers?|totals?|lines?|statements?|claims?|estimates?|amounts?|dates?|notes?|paragraphs?|sentences?)'
    - 'the (?:\S+ ){0,2}(?:figures?|numbers?|totals?) (?:above|of \S+(?: [mb]illion)?)'
    - 'the [$£€]?\d\S*(?: \S+)? figure|the above'
  finds: [that figure, the figure above, the £3m figure]
  ignores: [the bridge]

takes-back:
  about: >-
    A sentence that voids an earlier one.
  patterns:
    - '{pointer} (?:is|was|are|were|has|have)(?: since| later| now| been)* (?:{void}|an? (?:error|mistake|typo))'
    - '(?:ignore|disregard|do not use|don[''’]t use|withdraws?|withdrew|withdrawn|retracts?|retracted) {pointer}'
    - '\A\W*(?:(?:sorry|no|correction|update)\W+)*(?:scratch|strike|ignore|disregard) (?:that|this)\W*\Z'
    - '\A\W*(?:sorry|no|correction|update|edit|note)\b.{0,40}\b(?:that|this)(?: is| was|[''’]s) (?:wrong|incorrect)'
    - '\A\W*(?:that|this)(?: is| was|[''’]s) {void}\W*\Z'
    - '\A\W*(?:that|this) (?:was|has been)(?: since| later)? (?:withdrawn|retracted|superseded)'
  finds: [That figure has since been withdrawn., Scratch that., Please ignore the figure above.]
  ignores: [The bill has been withdrawn., That is wrong and the council knows it.]

voids-what-follows:
  about: >-
    A sentence that voids the lines under it.
  patterns:
    - '(?:the following(?: \w+)?|the (?:next \w+|\w+ below)|everything below) (?:is|was|are|were|has|have)(?: since| now| been)* {void}'
    - '(?:ignore|disregard|do not use|don[''’]t use) (?:the following|the (?:next \w+|\w+ below)|everything below)'
  finds: ['The following was withdrawn:', Ignore the next line.]
  ignores: [The next bill passed.]

voids-everything:
  about: >-
    A notice that voids the whole source.
  patterns:
    - 'this (?:report|article|paper|study|release|press release|document|page|guidance|publication) (?:is|was|has been)(?: since| now)? (?:withdrawn|retracted|superseded)'
  finds: [This report has been retracted.]
  ignores: [The report has been retracted by the journal.]

queries:
  about: >-
    Words with which a source puts a figure in doubt. In its sentence or the next, they
    keep it from confirming or replacing the article's.
  patterns:
    - '(?:\A\W*|{pointer} .{0,20}|(?:this|that|it)(?:[''’]s|(?: \w+){1,3}) |[(\[]){void}'
    - 'tb[cd]|unconfirmed|unverified|provisional|disput(?:ed|es? (?:it|this|that))|typo|(?:is|was) (?:false|a mistake)'
    - '(?:to be|not(?: yet)?) (?:confirmed|checked|verified)|not sure|double-check'
    - '\A\W*(?:check|verify|confirm)\b'
    - '(?:according to|says|from|per) (?:an?|the) (?:old(?:er)?|earlier|previous|outdated|draft)'
    - '\A(?:that|this) was (?:before|last|back|then|years)|(?-i:WRONG)'
    - '(?:was|were) (?:originally |meant |supposed )?to [a-z]+ (?:[a-z]+ ){0,2}[$£€]?\d\w*'
    - '\A(?:[\w ]{1,30}: )?no[,.]|\A(?:opponents|critics|campaigners) (?:say|said|claim(?:ed)?)'
  finds: [TBC., Check with the clerk., The council disputes it.]
  ignores: [The inspectors check it yearly.]

tentative-headings:
  about: >-
    Words in a heading under which a figure may not be a fact, and so replaces none.
  words: >-
    forecast projection projected proposal proposed target example rejected draft estimate option
    scenario plan
  patterns:
    - '(?:forecast|projection|proposal|target|example|estimate|option|scenario|plan)s'
  finds: [Forecast, Plan A (rejected)]
  ignores: [Results]

corrections-heading:
  about: >-
    A heading or a line that stands over corrections.
  patterns:
    - '\A\W*(?:corrections?|errat(?:um|a)|corrigend(?:um|a))(?: and clarifications)?\W*\Z'
  finds: [Corrections, 'ERRATUM:']
  ignores: [Department of Corrections]

old-wording:
  about: >-
    A notice that repeats what the source once said by mistake.
  patterns:
    - '(?:earlier|previous|original|first) (?:version|draft|edition)(?: of (?:\w+ ){1,3}\w+)? (?:\w+ly )?(?:said|stated|gave|put|reported|misstated|listed|had)'
    - '(?:we|(?:this|the) (?:article|story|report|release|page|post)) (?:wrongly|incorrectly|mistakenly|erroneously|originally|previously) (?:said|stated|gave|put|reported)'
  finds: [An earlier version of this story said it cost £3m., We wrongly reported 30.]
  ignores: [The earlier version sold well.]

corrects:
  about: >-
    Words that bring in the right figure in place of an earlier one.
  patterns:
    - '\A\W*(?:corrections?|corrected|erratum|corrigendum)\b[^:.]{0,30}(?::| [-–—] )'
    - '(?:sorry|no),? (?:make that|I meant?)|\Amake that|(?:scratch|strike) that|should (?:have )?read'
    - 'the (?:correct(?:ed)?|right) (?:figure|number|total|amount|date) (?:is|was)'
    - '\A\W*(?:no,? )?actually,? (?:it (?:is|was)|it[''’]s|make (?:it|that))'
    - '\A\W*(?:updated?|edit)\b[^:.]{0,30}:.{0,40}\b(?:final|revised|actual(?:ly)?)\b'
    - '\A\W*(?:updated?|edit)\b[^:.]{0,30}: (?:(?:it(?: is|[''’]s) )?now )?[$£€]?\d\S*(?: \w+)?\W*\Z'
  finds: ['Correction: it cost £4m.', 'Sorry, make that 40.']
  ignores: [The market correction cost £4m.]

cues:
  about: >-
    Some part of every phrase above that takes something back. A source with none is not searched
    sentence by sentence.
  patterns:
    - '{void}|{stale}|{old-wording}|old(?: \w+)? ?[:(-]|(?:old|previous|earlier) (?:figures?|numbers|notes|drafts?|versions?|data|text)'
    - 'correct(?:ions?|ed)?|errat(?:um|a)|corrigend(?:um|a)|revised|amended|deleted|withdr[ae]ws?|retracts?|error|mistake|typo'
    - 'myth|rumou?r|actual(?:ly)?|(?:updated?|edit)\b[^:.]{0,30}:|right (?:figure|number|total|amount|date)'
    - '(?:make|scratch|strike) (?:that|this)|I meant?|should (?:have )?read'
  finds: [Scratch that.]
  ignores: [The quay cost £3m.]
