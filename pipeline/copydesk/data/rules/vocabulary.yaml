# Single words. Any writer may use one, so they count only among other signals.

- id: showy-verb
  category: voice
  points: 2.75
  weak: true
  why: A showy verb where a plain one would say more.
  fix: Use the everyday verb for what happens.
  patterns:
    - |-
      (?<!an |the |with |use |and |two |leading )underscor{e}(?= )(?! (in|or|are|is|character))|
      (?<!glass )showcas{e}|
      foster{s}(?! (care|carers?|homes?|parents?|child(ren)?|famil(y|ies)|mother|father|dogs?|cats?|kittens?)\b| \w+ (boys?|girls?|children|teenagers)\b)|
      bolster{s}|garner{s}|harness(ed|ing)|harnesses(?= (the|its|their|ai|data) (?!\w+ly))(?<!the harnesses)|
      resonat{e}|transcend{s}|reshap{e}|redefin{e}|revolutioni[sz]{e}|
      illuminat{e}(?! ({the} )?({word} )?(path|room|street|stage|sign|screen|road|display|area)s?\b)|embod{y}|
      encapsulat(es|ed)|epitomi[sz]{e}|exemplif{y}|grappl{e}|necessitat{e}|elucidat{e}|captivat{e}|
      cultivat{e}(?= an? | (trust|relationships|habits|empathy|gratitude|resilience|talent))|permeat{e}|intertwin{e}|
      underpin(s|ned|ning)?|galvani[sz]{e}|cataly[sz]{e}|solidif{y}|unravel(s|l?ed|l?ing)?|encompass(es|ed|ing)?|
      exacerbat{e}|reverberat{e}|amplif{y}(?! {words}(signal|sound|current|dna|guitar)s?\b)|propel(s|led|ling)?|
      reignit{e}|unfold(s|ed|ing)?(?! ({the}|it|them)\b)|confront(s|ing)|interrogat(es|ing)|
      forg(ed|ing)(?= (an?|new|in the) (?!signature|cheque|passport))
  suggest:
    (?<!\ba |the )showcas(?:e(s)?|(ing))(?= (?!of |for )): show\1\2
    showcased: displayed
    foster(ed|ing)(?= (?!by |of )): encourag\1
    foster(s)?(?= ): encourage\1
    bolster(s|ed|ing)?(?= ): strengthen\1
    harness(es|ed|ing): us\1
    encapsulat(es|ed): captur\1
    (?:encompass)(es|ed|ing): includ\1
    encompass: include
    grappl(e|es|ed|ing)(?= with): struggl\1
    necessitat(e|es|ed|ing): requir\1
    elucidat(?:e(s)?|(ed|ing)): explain\1\2
    exacerbat(?:e(s)?|(ed|ing)): worsen\1\2
    intertwin(?:e(s)?|(ed|ing)): link\1\2
    solidifi(ed): strengthen\1
    solidifying: strengthening
    underpin(s)?: support\1
    underpinn(ed|ing)(?= ): support\1
    captivat(e|es|ed): fascinat\1
    cultivat(?:e(s)?|(ed|ing))(?= an? ): develop\1\2
  examples:
    match: [The scheme fosters trust.]
    no_match: [She grew up in foster care., The dogs wear harnesses., Foster said no.]
    suggested:
      The delay necessitated a second crane.: The delay required a second crane.

- id: business-verb
  category: voice
  points: 2
  weak: true
  habit: true
  why: Office jargon for a plain action.
  fix: Use the everyday verb, such as use, help or improve.
  replace:
    utili[sz](e|es|ing)(?= {the} ): us\1
    (?<=\bwe |\bi |they |\bhe |she )utili[sz]ed(?= {the} ): used
  patterns:
    - |-
      utili[sz]{e}|leverag(es|ed|ing)|enhanc{e}|streamlin{e}|empower(s|ing)|
      elevat(e|es|ing)(?! {words}(legs?|foot|feet|arms?|head|ankle|limb|bed)\b)|
      navigat{e}(?! (to|by|between|back|using|around)\b| {words}(river|channel|menu|site|page|ship|boat|estuary|streets)s?\b)|prioriti[sz]{e}|
      safeguard(ing|ed)?|mitigat{e}|(?<!the |match )highlight(s|ed|ing)(?! in (red|yellow|green|blue|bold)| the (text|cell|row))|
      emphasi[sz]{e}|embrac(e|es|ing)|
      align(s|ing) with|ensuring|striv{e}|thriv{e}|reiterat{e}|reaffirm{s}
    - (?<=\bto |can |should |\band |\bwe )leverage(?= (?!{preposition} |{finite} )\w)|^leverage(?= (?!{preposition} |{finite} )\w)
  suggest:
    emphasi[sz](es|ed): stress\1
    utili[sz](e|es|ing): us\1
    (?<!\bis |\bare |was |were |ly )leverag(e|es|ed|ing)(?= (?!buyout|loan)){not_money}: us\1
    enhanc(e|es|ed|ing): improv\1
    streamlin(?:ing): simplifying
    mitigat(e|es|ed|ing)(?! circumstances): reduc\1
    emphasi[sz]e: stress
    reiterat(?:e(s)?|(ed|ing)): repeat\1\2
    striv(?:e(s)?|(ing))(?= to ): aim\1\2
    navigat(e|es|ed|ing)(?= (these|this|such|challenges) ): handl\1
  examples:
    match: [The app streamlines booking.]
    no_match: [A longer bar gives more leverage.]
    fixed:
      We utilised the old barn.: We used the old barn.
      A utilized tool wears.: A utilized tool wears.
    suggested:
      The wrap enhances the flavour.: The wrap improves the flavour.

- id: grand-adjective
  category: voice
  points: 3.25
  weak: true
  why: An adjective that claims depth or weight without showing any.
  fix: Cut it, or give the detail that earned it.
  patterns:
    - |-
      profound|pivotal|multifaceted|nuanced|intricate|meticulous|transformative|unwavering|enduring|
      poignant|paramount|holistic|indelible|invaluable|unparalleled|unyielding|relentless|palpable|
      stark|newfound|burgeoning|formidable|monumental|compelling|foundational|pervasive|visceral|
      evocative|quintessential|insidious|indispensable|commendable|steadfast|inextricable|
      interconnected|ubiquitous|precarious|tangible|timeless|deep-seated|thought-provoking|enigmatic
  suggest:
    multifaceted: complex
    profound: deep
    nuanced: subtle
    meticulous: careful
    (?:unwavering|steadfast|unyielding): firm
    poignant: moving
    palpable: obvious
    stark(?= ): sharp
    newfound: new
    burgeoning: growing
    (?:monumental|seismic)(?= (shift|change|task|effort|achievement|impact)s?\b): huge
    compelling(?= (case|argument|evidence|reasons?)): strong
    quintessential: typical
  examples:
    match: [It had a profound and enduring effect.]
    no_match: [The well is deep.]
    suggested:
      It is a nuanced and compelling case.: It is a subtle and strong case.

- id: padding-adjective
  category: voice
  points: 2.25
  weak: true
  habit: true
  why: An adjective that sounds like information but carries none.
  fix: Give the size, date or detail, or cut it.
  patterns:
    - |-
      crucial|vital(?! (signs|organs|statistics|records)\b)|(?<!statistically )significant(?! (figures|digits|other)\b)|
      substantial|robust|comprehensive(?! (school|insurance|cover)s?\b)|ongoing|broader|innovative|
      dynamic(?! (range|typing|memory|pricing|link|librar|dispatch|stretch|load|seal))|
      remarkable|unprecedented|widespread|immense|heightened|evolving|escalating|persistent|
      sophisticated|rigorous|stringent|proactive|impactful|meaningful|resilient|diverse|inherent|
      systemic|high-profile|contentious|swift(?= [a-z])|pressing(?! ({the}|{preposition}|it|them|down|enter)\b)|devastating|alarming|
      prominent|extensive|historic(?= (moment|achievement|milestone|victory|win|run|proportions|first))|massive|dramatic(?= (shift|change|increase|rise|turn|transformation|decline))|
      key(?= (role|factor|feature|aspect|element|component|theme|moment|event|area|development|finding|insight|issue|location|site|milestone|highlight|part|point)s?\b)|
      tragic|mere|sheer|notable|distinctive|exceptional|exhaustive|unique(?= (blend|position|identity|perspective|character))
  suggest:
    (?<!\bis |are |\bbe |was )(?:crucial|vital)(?! (than|signs|organs|role|part|step|aspect|component|element|factor)s?\b): important
    robust: strong
    comprehensive(?= (review|study|analysis|guide|overview|understanding|test)): thorough
    ongoing{noun}: continuing
    broader: wider
    immense: huge
    stringent: strict
    swift: quick
  examples:
    match: [They made significant and ongoing efforts.]
    no_match: [They made two attempts.]
    suggested:
      The firm faces stringent rules.: The firm faces strict rules.

- id: abstract-noun
  category: voice
  points: 2.75
  weak: true
  why: An abstract noun that hides the thing meant.
  fix: Name the thing.
  patterns:
    - |-
      complexities|intricacies|nuances|interplay|realms?|
      (?<!\bin |rural |desert |lunar |flat |rocky |winter |paints |painted )landscapes?(?! (garden|paint|architect|mode|photo|format|orient|fabric))|
      resilience|synergy|paradigms?|advancements|endeavou?rs?|underpinnings|implications|dynamics|trajectory|
      interconnectedness|camaraderie|solace|facets?|ethos|myriad|fragility|essence|scrutiny|tensions|narratives?|
      legacy(?! \w+s\b| code)|imperatives|paradox
  suggest:
    endeavou?r(s)?(?! to): effort\1
    underpinnings: foundations
    facet(s)?: aspect\1
    interplay: interaction
    (?<!career )advancements: advances
    (?<=the )intricacies(?= of): details
  examples:
    match: [We discussed the interplay of these dynamics.]
    no_match: [We discussed the rent.]
    suggested:
      We discussed each facet.: We discussed each aspect.

- id: empty-intensifier
  category: micro_patterns
  points: 2.25
  weak: true
  why: An adverb that adds emphasis and no information.
  fix: Cut it.
  patterns:
    - |-
      profoundly|meticulously|seamlessly|undeniably|undoubtedly|fundamentally|inextricably|intricately|effortlessly|
      tirelessly|relentlessly|utterly|deeply|increasingly|inherently|irrevocably|impossibly|seemingly|starkly|
      swiftly|ultimately|deceptively|merely|subtly|incredibly|endlessly|refreshingly|delightfully|wonderfully|
      blissfully|achingly|unapologetically
    - dramatically|(?<=can |will )(significantly|greatly|drastically)
  suggest:
    (?<=\bis |are |was |ere )(?:undeniably|undoubtedly|utterly|incredibly|profoundly)(?= (?!(an?|and|or|but|{preposition}|{grand}|invaluable)\b)[a-z]): ""
    seamlessly: smoothly
    meticulously: carefully
    effortlessly: easily
    swiftly: quickly
    merely: only
  examples:
    match: [The parts fit seamlessly.]
    no_match: [The parts fit badly.]
    suggested:
      The pump is undeniably noisy.: The pump is noisy.

- id: sales-pitch
  category: voice
  points: 4
  holds_names: true
  why: It reads like an advertisement.
  fix: Replace the praise with a fact that a reader could check.
  patterns:
    - nestled{a_setting} (in|among|amid|amidst|between|within|on|at|along)|hidden gems?
    - no (trip|visit) ({word} ){0,3}(is|would be) complete without|(fascinating|exciting|wonderful) world of
    - (unlock|open|opens) (up )?a (whole new )?world of (possibilities|opportunities)|simple yet powerful
    - look no further|something for everyone|a feast for the (eyes|senses)
    - (take|takes|taking) (your|their) {words}to the next level|game[- ]chang(er|ers|ing)
    - (rich|vibrant) (cultural )?(heritage|history|culture)|(breathtaking|stunning) (views?|vistas?|scenery|beauty|landscapes?)
    - (unforgettable|immersive|seamless|unparalleled) ({word} )?(experiences?|journey|adventure)
    - (unique|perfect|seamless|harmonious) blend of|boasts? (an?|some|stunning|impressive)
    - (is|are) (set|poised|ready|sure|bound) to (captivate|delight|thrill|dazzle|enchant|wow|transform|revolutioni[sz]e|redefine)
    - |-
      (guests|visitors|fans|people|readers|audiences|players|learners) of all (ages|skill levels)|
      promis{e} (to (deliver|offer|transform)|an? (\w+ )?(experience|journey|adventure))
    - (?<!\bhe |she |his |her |who )boasts{boasted}
  suggest:
    nestled{scenery}: set
    (?:unique|perfect|seamless|harmonious) blend of: mix of
  examples:
    match: [The inn is nestled among the hills.]
    no_match: [The inn is behind the church.]
    suggested:
      Nestled in the hills, the inn is quiet.: Set in the hills, the inn is quiet.

- id: promotional-word
  category: voice
  points: 2.25
  weak: true
  why: Praise in place of description.
  fix: Say what it is like, and let the reader judge.
  patterns:
    - |-
      vibrant|bustling|breathtaking|stunning|groundbreaking(?! ceremony)|cutting-edge|state-of-the-art|world-class|
      renowned|iconic|seamless(?! (steel|pipe|tub|gutter|tights))|picturesque|exquisite|thrilling|exhilarating|
      unforgettable|prestigious|beloved|esteemed|pristine|sleek|visionary|trailblazing|
      revolutionary(?! (war|army|guard|government|movement))|unmatched|best-in-class|top-notch|heartfelt|
      heartwarming|highly anticipated|boasting|cherished|idyllic|immersive|charming|quaint|cozy|magical|irresistible|
      effortless|decadent|luscious|velvety|indulgent|delightful|dazzling|majestic|serene|luxurious|flawless|
      impeccable|unbeatable|unrivall?ed|curated|captivating|spectacular|underrated
  suggest:
    bustling(?! with| about): busy
    seamless: smooth
    renowned(?= for): known
    (?:renowned|iconic): famous
  examples:
    match: [It is a vibrant and bustling town.]
    no_match: [It is a market town.]
    suggested:
      It is a bustling port.: It is a busy port.

- id: stock-reaction
  category: voice
  points: 3
  weak: true
  why: It reports a reaction in general terms, with nobody's words in it.
  fix: Say who reacted, and what they said or did.
  patterns:
    - |-
      (spark|ignit|prompt|fuel|rais|generat)(e|es|s|ed|led|ing)? {words}(debates?|outrage|controversy|concerns?|
      questions|discussions?|conversations?|criticism|calls|interest|fears|speculation|backlash|alarm)
    - (drawn|drew|draws?|drawing|met with|gained|received|attracted) {words}(criticism|attention|praise|acclaim|reactions|condemnation|skepticism)
    - (express|voic)(e|es|ed|ing)? ({their} )?({word} )?(concerns?|gratitude|disappointment|frustration|optimism|relief|condolences|support|excitement|regret|confidence|outrage|shock)
    - (growing|mounting|renewed|increasing|serious) (concerns?|calls|pressure|unease|frustration)
    - (many|some|others|critics|supporters|advocates|proponents|opponents) (argue|fear|contend|believe|see)
    - (community|residents|fans|nation) (reeling|in shock|alike)|alike(?<=s alike)
    - (efforts|investigations?) (are|is) (currently )?underway|(measures|steps) to (prevent|ensure|address)
    - (prevent|avoid){s} (similar|such|future|further) \w+|(ensure|ensuring) the (safety|well-being)
  examples:
    match: [The plan has sparked widespread debate.]
    no_match: [The wire sparked twice.]
