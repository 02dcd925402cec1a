# Words that proofreading must know. english/lists.py explains the keys.

differences:
  about: The regular ways in which a British spelling (a pattern) differs from an American one.
  same: [grey gray, 'oeuvre(?=s|$) euver', oeuvr euver, our or, '(?<=[iy])s(?=[aei]) z', ll l, '(?<=[tbvhg])re?(?=[sdaipfg]|$) er',
    'ere(?=[dpfg]) er', 'enc(?=[ei]) ens', '[ao]e e', 'gue?(?=[sdi]|$) g', ged gd, oul ol,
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
  about: Words in codespell's list that prose has a use for, and variants that dictionaries accept.
  words: >-
    pres oder arbitral missable artic matric algin minium ameba amebas amebae forbad quitted gardai
    caesarian euclidian vermillion synching liquify floatation rarified homogenous discernable
    transferrin combatting combatted lightyear lightyears clearstory connexion embargos funguses
    useable useability transferrable inferrable collapsable antiapartheid hander handers
    whisky bandana camomile dextrous gingko interne pizazz schmalz cassis costal crepey cahier
    carburettor doggie teepee whodunnit wetted boogey hookey garrotte fibreboard
  patterns:
    - (?:despatch|digitali[sz]|crystaliz|imbed|reenforc|precess|commutat|bund|tesselat|intension)\w*
    - (?:implementor|requestor|conveyer|racoon|collet|objet|affaire|pointe|klick|leat|technic)s?
    - (?:grandad|rouble|guerilla|sheik|maharaja|barque|calque|contactor|craton|busm[ae]n|macintosh)s?
    - (?:pris|behov|focuss|transitt|sh(?:lep+|muck|lock))(?:e?[ds]?|ing)
  finds: [despatched]
  ignores: [recieve]

seldom-meant:
  about: Words in codespell's list that are rare or technical words too, so that a person decides.
  words: >-
    pervious heathy cheeper curser leary wether milage miniscule alterative androgenous astroid billon
    advices equipments informations softwares fightings biddings consol cornel curtesy dependance
    durning exitance expresso glamourous halfs calfs happing highjack highjacked indictor licker miliary momento
    nomes phyton pincher planation publically quiting restauration sematic sherif simplist
    storge teated tunned trolly underlaying vender venders waring worser worthing wapping nodulated
    compleat cannel charas eduction hight intrusted enflamed justs layed aline alined stript subtile
    punctation succussion swither tripple unform widder cacoon cosed reding rasing
  patterns: ['(?:stop|suppl|corelat|revaluat|perturbat|configurat|combinat|cerat|delat|solat)(?:e|e[ds]|ing)']
  finds: [heathy]
  ignores: [recieve]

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
    the a an and or been would should could their its our your my than we they which but if

may-end-a-clause:
  about: Words that a sound sentence may say twice, as in "what it is is" or "cared for for free".
  words: of to for with at by from into as have has are were be was is in on

seldom-doubled:
  about: Short words that are likely typed twice by mistake.
  words: it this will can you he she not we i

phrasal:
  about: What comes before the first of a sound "in in" or "on on".
  patterns:
    - (?:log|sign|check|opt|mov|turn|go|went|c[ao]m|g[ai]v|hand|fill|carr|join|cash|br[io]|switch)\w*(?:\s\w+)?
    - (?:put|t[ao]o?k|let|get|got|h[eo]ld|sen[dt]|call|step|drop|kick|weigh|lock|walk|r[au]n|pass)\w*
    - it|them|him|her|me|us|early|later|so|and
  finds: [gave, it]
  ignores: [built]

often-doubled:
  about: Longer words that are said twice on purpose.
  words: >-
    that very really much many more long never ever well blah yeah there here knock hear chop hush
    tick bang boom beep night good please again over down away round what come like just easy
    had her his one all now far big bad too way out yes bye boo tut win can yum hip aye nay wee pom tom
    little tiny super pretty great does done them back work

determiners:
  about: Words after which "a" or "an" is a letter or a name, and no article.
  words: >-
    the letter letters vitamin plan type grade class group point option variable value part section
    figure table appendix exhibit row column key word article let

never-after-an-article:
  about: Words that show that the "a" before them is a letter, or that something else is wrong.
  words: and or is are as at in into if of on it its off out up an a are eg ie etc isn't equals until unless

either-article:
  about: Words that some say with a vowel first and some without, or whose spelling hides which.
  patterns:
    - (?:herb|histor|hotel|homage|habitual|heroic|horrif|horrend|hypothe|hilari|hyster|humbl|heredit|hors)\w*
    - (?:uni(?!qu|on|t|vers|form|fi|corn|later|son|sex|n[cfhjstv]|dent|mp|ma|nsp)|ub[e]|ur[dus]|ug[aeiou]|unar)\w*
    - (?:uv|uy|ui|uz|ew|oui|oax|one\w|yt|eul)\w*
  finds: [historic]
  ignores: [apple, unique]

read-two-ways:
  about: Initials that some spell out, and some say as a word or in full.
  words: sql url ms mr mrs st mt ft lt sgt mb lb

loose:
  about: Words that make a phrase with another sense than their compound, as in "every day".
  words: >-
    any some every all one may out off down back away round long black white blue green red high low
    hot good well new old free short hard soft big left right not ever more less how time way
    full main real open side straight forward fire light up there here what man men

openers:
  about: Words whose capital shows that a sentence has begun.
  words: >-
    the a an he she it they we i you his her its their our this that these those there but and so yet
    in on at by for if when while after before as then now however most many some no

titles:
  about: Words before a name that are no part of it.
  words: mr mrs ms miss dr prof professor sir dame lord lady cllr councillor councilor mayor president senator judge sen gov rep gen rev st
