# Ways to say that nothing was found. english/lists.py explains the keys.

admissions:
  about: The opening of a sentence that only admits a lack of evidence.
  patterns:
    - (?:n/?a|tb[acd]|todo|none|nothing|unknown|pending|not (?:yet )?(?:known|{found}))\W*$
    - (?:to be (?:added|written|confirmed|determined)|coming soon)\W*$
    - '{we-have}?(?:currently |still |as yet )?{too-little} (?:[\w-]+ ){0,3}?{evidence}{and-no-more}'
    - no (?:[\w-]+ ){1,6}{was} {found} (?:in the (?:\w+ )?{evidence}|for this section)
    - (?:we|i) {could-not} (?:yet )?(?:find|found|locate|obtain|have)\b.*\b(?:{evidence}|anything)
    - (?:the )?(?:\w+ )?{evidence} (?:[\w-]+ ){0,5}{is-missing}
    - (?:the|our) (?:\w+ )?(?:sources|notes) (?:\w+ )?{are-silent}
    - (?:nothing|none) (?:to report|(?:{was} )?(?:{found}|known))
    - (?:more|further) {evidence} {was} (?:needed|required)
    - this section (?:will be|is (?:empty|left|incomplete)|has no)
  finds:
    - Coming soon.
    - No evidence was found.
    - We could not find any data.
    - Data on this is not available.
    - The sources do not cover this.
  ignores: [There is no evidence that it leaks.]

# The parts of those patterns.
evidence:
  about: What was looked for.
  words: evidence data information source sources details figures findings research material
found:
  about: What it was not.
  words: available found provided given identified located gathered supplied retrieved
was:
  about: The verb between the two.
  patterns: ['(?:is|are|was|were|ha(?:s|ve) been|could be)(?: currently| yet)?']
  finds: [has been]
we-have:
  about: What may stand before "no evidence".
  patterns:
    - "there (?:is|are|was|were) |there's "
    - '(?:we|i|(?:our|the|a) (?:search|research)) (?:have|had|found|could find|turned up) '
  finds: [our search turned up no data]
too-little:
  about: How much there was.
  patterns: [no|not enough|insufficient|too little]
  finds: [not enough]
and-no-more:
  about: What may follow "no evidence". With "that", the sentence is a finding.
  patterns: ['\W*$', '(?: {was})? {found}', ' (?:for|on|about|regarding|to|in|exists?|yet|here|at)']
  finds: [no data was found]
could-not:
  about: The writer's failure.
  patterns: ["(?:could|did|do|have|can)(?: ?not|n't)", '(?:were|was|are|am) (?:unable|not able) to']
  finds: [were unable to]
is-missing:
  about: What is said of the evidence.
  patterns:
    - "could(?: ?not|n't) be {found}"
    - "{was}(?:(?: ?not|n't) (?:yet )?{found}| (?:unavailable|lacking|missing|insufficient))"
  finds: [is not yet available]
are-silent:
  about: What is said of the sources.
  patterns:
    - (?:say|contain|give|provide) no(?:thing)?
    - "(?:do|did)(?: ?not|n't) (?:cover|say|address|mention|provide|contain|discuss)"
  finds: [do not cover]
