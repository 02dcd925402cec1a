# Words for numbers. english/lists.py explains the keys.

small:
  about: The numbers from zero up, in order.
  words: >-
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen

tens:
  about: The tens from twenty up, in order.
  words: twenty thirty forty fifty sixty seventy eighty ninety

ordinals:
  about: The ordinals from the first up, in order.
  words: first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth

scales:
  about: Words that multiply the number before them. units.yaml has their values.
  words: dozen hundred thousand lakh crore million billion trillion

inexact:
  about: Number words that give no one value to compare with a source's.
  words: half twice minus pair
  patterns:
    - '{scales}s?'
    - (?:thir|four|fif|six|seven|eigh|nine)teenth
    - (?:twen|thir|for|fif|six|seven|eigh|nine)t(?:ieth|ies)
    - (?:halv|doubl|tripl|trebl|quadrupl)(?:e[sd]?|ing)
    - (?:{small}|{tens}|{scales})fold
    - quarters?|{ordinals}s
    - once(?= a (?:day|week|month|year)|[.,])
  finds: [Hundreds came., Sales quadrupled., It rose tenfold., It shut in the nineties.]
  ignores: [Once it rained we left., Every single day.]

any-word:
  about: Any word for a number.
  patterns: ['{small}|{tens}|{ordinals}|{inexact}']
  finds: [forty, a dozen]
  ignores: [often]

not-figures:
  about: Number words that count nothing.
  patterns:
    - (?:no|the|this|that|which|each|every|any) one(?![ -](?:{scales}|{ordinals}|per ?cent|half|quarter))(?!-)
    - one(?:'s| (?:of|another|that|which|who|might|can|could|must|should|thing|by one))
    - 'one-(?:stop|of-a-kind|size-fits-all)|under one roof|on(?: the)? one hand'
    - '(?:^|(?<=[.!?:;] ))(?:first|second|third)(?: of all| off)?(?=,)'
    - first and foremost|first things first|at first(?= glance| sight|,)
    - second (?:to none|nature)|double-edged|doubl(?:e[sd]?|ing) (?:as|down)
  finds: [It is one of the best., 'First, wash it.', No one came., The hall doubles as a gym.]
  ignores: [One van came., 'She came first, by a mile.', It won the one million pound prize.]

measures:
  about: Units that stand apart from a figure's digits, and words that say what was measured.
  patterns:
    - (?:per (?!cent\b)|an? (?={unit-names}\b)|(?<=[a-z\d])/(?=[a-z]{1,5}\b))(?P<word>\w+)
    - '[%°$£€¥₹]'
    - bce?|(?-i:AD)
  finds: [It took an hour., It costs £5 per head., It fell in 44 BC.]
  ignores: [It is a hall., We ran an ad.]

unit-names:
  about: Units that "a" or "an" makes into a quantity.
  words: >-
    minute hour day week month year decade century mile yard inch metre meter kilometre kilometer
    acre hectare ton tonne kilo kilogram gram ounce litre liter gallon dollar pound euro cent

dimensions:
  about: After a unit, these say which way it was measured.
  words: wide long tall high deep

not-amounts:
  about: Numbers that point at something, and so need no source.
  patterns:
    - \[\d[\d, –-]*\]
    - '{pointers} \d+(?:\.\d+)*(?![\d,]*\d| ?%)'
    - \d\d?(?:[–-]| (?:and|to) )\d\d? {dates.months}
    - \d\d?/\d\d?/\d{2,4}
    - \w+ o'clock
    - '[a-z]\w*-\d+(?:\.\d+)*|#\d+'
  finds: ['See [1].', See Figure 2., It runs 3 to 5 May., Come at 11 o'clock., COVID-19]
  ignores: [The hall seats 300., 'The stage 2,000 people built.']

pointers:
  about: Words after which a number is a label.
  words: chapter figure table section page step phase stage part room platform route version item appendix junction
  patterns: ['(?:fig|pp?|no)\.']
  finds: [fig. 2]
  ignores: [a fig tree]
