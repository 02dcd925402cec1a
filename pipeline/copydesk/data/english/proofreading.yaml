# Words that proofreading must know. english/lists.py explains the keys.

differences:
  about: The regular ways in which a British spelling (a pattern) differs from an American one.
  same: ['oeuvre(?=s|$) euver', oeuvr euver, our or, '(?<=[iy])s(?=[aei]) z', ll l, '(?<=[tbvhg])re?(?=[sdaipfg]|$) er',
    'ere(?=[dpfg]) er', 'enc(?=[ei]) ens', '[ao]e e', 'gue?(?=[sdi]|$) g', ged gd, oul ol, grey gray,
    scep skep, ough ow, inium inum, 'mme(?=s|$) m', tyre tire, lery lry, 'cos(?=[iy]) coz', mous mus,
    pyj paj, sulph sulf, arte arti, eropl irpl, 'practiz practic', dgem dgm, storey story]

also-american:
  about: British spellings that Americans use too, or that are another word there.
  patterns:
    - (?:aesthe|archaeolog|cancellation|exorcis|fillet|gaug|glamour|grovell|pharmacopoei|wooll[iy])\w*
    - (?:ana|dia|epi|mono|pro|trave)logues?
    - (?:ana|cata|para|psychoana|dia|hydro|electro|breatha)lyses
    - (?:caesarean|chilli|louvre|tranquillity|aeon|amoeb|fibres?glass)\w*
  finds: [dialogue, analyses]
  ignores: [colour]

also-british:
  about: American spellings that are British too, at least in one sense.
  patterns:
    - (?:micro)?meters?|programs?|licens\w+|practic(?:e|es)|tires?|stor(?:y|ies)|judgments?
    - (?:kilo|milli|centi)?grams?|install(?:s|ed|ing)?|(?:fet|mediev|primev|encycloped|chimer)\w+
    - (?:ana|dia|epi|mono|pro)logs?|fil+et\w*|gag(?:e|es|ed|ing)|chili\w*|eons?|tranquilly|prizes?
    - (?:arbor|rigor|tricolor|technicolor|savory|miter|saber|louver)s?|humorous|laborious|sulf\w+
    - (?:edema|homeopath|aerogram|bougainvillea|presidium|pederast|paleo|caliper|crenel)\w*
  finds: [meter, program]
  ignores: [color]

not-misspelt:
  about: Words in codespell's list that prose has a use for.
  words: >-
    hander handers pres oder implementor implementors

foreign:
  about: Small words that show that the word beside them is not English.
  words: >-
    de del della des du la le les el los las et en y un une una il di da der die das und von van sur
    au aux con por para non ad ex cum pro al
  finds: [sur mesure]
  ignores: [made to measure]

never-doubled:
  about: Words that English never says twice in a row, so that the second can go.
  words: >-
    the a an and of with from or as at by for are were been be would should could their its our your
    than into has have we they not to which but

seldom-doubled:
  about: Words that a sound sentence may say twice, as in "what it is is" or "sign in in May".
  words: in on is was it this will can you he she

often-doubled:
  about: Longer words that are said twice on purpose.
  words: >-
    that very really much many more long never ever well blah yeah there here knock hear chop hush
    tick bang boom beep night good please again over down away round what come like just easy
    little tiny super pretty great does done them back work

determiners:
  about: Words after which "a" or "an" is a letter or a name, and no article.
  words: >-
    the letter letters vitamin plan type grade class group point option variable value part section
    figure table appendix exhibit row column key word article

never-after-an-article:
  about: Words that show that the "a" before them is a letter, or that something else is wrong.
  words: and or is are as at in into if of on it its off out up an a are eg ie etc isn't equals until unless

either-article:
  about: Words that some say with a vowel first, and some without.
  patterns: ['(?:herb|histor|hotel|homage|habitual|heroic|horrif|horrend|hypothe|hilari|hyster|humbl|heredit|hors|uni|ub|ur[aeilo]|ut[eio]|us[aeu]|uk|uv|uy|ui|ug[aeiou]|eu|ew|oui|oax|one|onc|yt)[\w-]*']
  finds: [historic]
  ignores: [apple]

titles:
  about: Words before a name that are no part of it.
  words: mr mrs ms miss dr prof professor sir dame lord lady cllr councillor councilor mayor president senator judge
