# Single words. Any writer may use one, so they count only among other signals.

- id: showy-verb
  category: voice
  points: 2.75
  weak: true
  why: A showy verb where a plain one would say more.
  fix: Use the everyday verb for what happens.
  replace:
    (?<!a |the |'s )showcas(?:e(s)?|(ing))(?= how | ({their}|the) ({word} ){0,2}(best|talents|skills|ability|creativity)\b): show\1\2
    (?<!a |the )bolster(s|ed|ing)?{object}: strengthen\1
    (?<!\ba |the )foster(s|ing)?{built}: build\1
    foster(s)?{fostered}: encourage\1
    foster(ed|ing){fostered}: encourag\1
    necessitat(e|es|ed|ing){object}: requir\1
    exacerbat(?:e(s)?|(ed|ing)): worsen\1\2
    (?<!\ba |the |as )spearhead(s|ing)?{object}: lead\1
    (illuminates|exemplifies)(?= (how|why) ): shows
    (?<=\bto |can |will )illuminate(?= (how|why) ): show
    spearheaded(?= ({the}|by) ): led
    garner(ed|ing)(?= ({word} ){0,3}(votes|awards|nominations|reviews|views|grants)\b): receiv\1
  patterns:
    - |-
      (?<!an |the |with |use |and |two |leading )underscor{e}(?= )(?! (in|or|are|is|character))|(?<!glass )showcas{e}|
      foster{s}(?! (care|carers?|homes?|parents?|child(ren)?|famil(y|ies)|mother|father|dogs?|cats?|kittens?)\b| \w+ (boys?|girls?|children|teenagers)\b)|
      bolster{s}|garner{s}|harness(ed|ing)|harnesses(?= (the|its|their|ai|data) (?!\w+ly))(?<!the harnesses)|resonat{e}|transcend{s}|reshap{e}|redefin{e}|
      revolutioni[sz]{e}|illuminat{e}(?! ({the} )?({word} )?(path|room|street|stage|sign|screen|road|display|area)s?\b)|embod{y}|encapsulat(es|ed)|epitomi[sz]{e}|exemplif{y}|
      grappl{e}|spearhead{s}|necessitat{e}|elucidat{e}|captivat{e}|
      cultivat{e}(?= an? | (trust|relationships|habits|empathy|gratitude|resilience|talent))|permeat{e}|
      intertwin{e}|underpin(s|ned|ning)?|galvani[sz]{e}|cataly[sz]{e}|solidif{y}|unravel(s|l?ed|l?ing)?|
      encompass(es|ed|ing)?|exacerbat{e}|reverberat{e}|
      amplif{y}(?! {words}(signal|sound|current|dna|guitar)s?\b)|propel(s|led|ling)?|reignit{e}|
      unfold(s|ed|ing)?(?! ({the}|it|them)\b)|confront(s|ing)|interrogat(es|ing)|
      forg(ed|ing)(?= (an?|new|in the) (?!signature|cheque|passport))
  suggest:
    (?:underscores|exemplifies|illuminates)(?= (the|how|an?|why|its|their) ): shows
    (?<!\ba |the )showcas(?:e(s)?|(ing))(?= (?!of |for )): show\1\2
    showcased: displayed
    underscor(?:e(?= )): stress
    underscor(ed|ing): stress\1
    foster(ed|ing)(?= (?!by |of )): encourag\1
    foster(s)?(?= ): encourage\1
    bolster(s|ed|ing)?(?= ): strengthen\1
    garner(s|ed|ing)?: gain\1
    harness(es|ed|ing): us\1
    (?:reshap|redefin|revolutioni[sz])(e|es|ed|ing): chang\1
    encapsulat(es|ed): captur\1
    (?:encompass)(es|ed|ing): includ\1
    encompass: include
    grappl(e|es|ed|ing)(?= with): struggl\1
    necessitat(e|es|ed|ing): requir\1
    elucidat(?:e(s)?|(ed|ing)): explain\1\2
    exacerbat(?:e(s)?|(ed|ing)): worsen\1\2
    intertwin(?:e(s)?|(ed|ing)): link\1\2
    solidif(?:y): strengthen
    solidifi(ed): strengthen\1
    solidifying: strengthening
    amplif(?:y): increase
    amplifi(es|ed): increas\1
    amplifying: increasing
    underpin(s)?: support\1
    underpinn(ed|ing)(?= ): support\1
    propel(s)?: drive\1
    captivat(e|es|ed): fascinat\1
    unfold(s|ed|ing)?(?=[.,]| (in|over|at|on) ): happen\1
    cultivat(?:e(s)?|(ed|ing))(?= an? ): develop\1\2
    reignit(e|es|ed|ing): reviv\1
  examples:
    match: [The scheme fosters trust.]
    no_match: [She grew up in foster care., The dogs wear harnesses., Foster said no.]
    fixed:
      Fostering trust exacerbated nothing.: Building trust worsened nothing.
      It fostered collaboration.: It encouraged collaboration.
      The drive was spearheaded by a nurse.: The drive was led by a nurse.
      The oak garnered the most votes.: The oak received the most votes.
      They grapple with what the delay underscores.: They grapple with what the delay underscores.
      The fair showcases the best of them.: The fair shows the best of them.
    suggested:
      The plan garnered support and reshaped the town.: The plan gained support and changed the town.

- id: business-verb
  category: voice
  points: 2
  weak: true
  habit: true
  why: Office jargon for a plain action.
  fix: Use the everyday verb, such as use, help or improve.
  replace:
    # Before a noun, "used" would mean second-hand.
    (?<!well |\ba |\ban |\bthe |\bof |\bits |their |\bour |your |\bfor |with )utili[sz]ed: used
    utili[sz](e|es|ing): us\1
    (?<!the )(?<!of )leverag(es|ing)(?= (?-i:[a-z]))(?! (up|{preposition}|and|{finite})\b){not_money}: us\1
    (?<=\bto |can |ll )leverage(?= {the} ){not_money}: use
    ^leverage(?= (the|your|these) ){not_money}: use
    leveraged(?= {their} ){not_money}: used
    mitigat(e|es|ed|ing)(?= ({the} )?({word} )?(risks?|impacts?|effects|harm|damage)\b): reduc\1
    enhanc(e|es|ing){improved}: improv\1
  patterns:
    - |-
      utili[sz]{e}|leverag(es|ed|ing)|enhanc{e}|streamlin{e}|empower(s|ing)|
      elevat(e|es|ing)(?! {words}(legs?|foot|feet|arms?|head|ankle|limb|bed)\b)|
      navigat{e}(?! (to|by|between|back|using|around)\b| {words}(river|channel|menu|site|page|ship|boat|estuary|streets)s?\b)|prioriti[sz]{e}|
      safeguard(ing|ed)?|mitigat{e}|(?<!the |match )highlight(s|ed|ing)(?! in (red|yellow|green|blue|bold)| the (text|cell|row))|
      emphasi[sz]{e}|embrac(e|es|ing)|
      align(s|ing) with|ensuring|striv{e}|thriv{e}|reiterat{e}|reaffirm{s}
  suggest:
    enhanc(e|es|ed|ing): improv\1
    (?:utili[sz]|leverag)(es|ed|ing)(?= (?!buyout|loan)): us\1
    streamlin(?:ing): simplifying
    streamlin(es|ed)(?= {the} ): simplifi\1
    streamline: simplify
    mitigat(e|es|ed|ing)(?! circumstances): reduc\1
    emphasi[sz](es|ed|ing): stress\1
    emphasi[sz]e: stress
    highlight(ed|ing)(?= (the|that|how|its|an?|their|by) ): stress\1
    highlights(?= (the|that|how|its|an?|their) ): shows
    reiterat(?:e(s)?|(ed|ing)): repeat\1\2
    reaffirm(s|ed|ing)?: confirm\1
    safeguard(ed|ing): protect\1
    aligns with: matches
    aligning with: matching
    striv(?:e(s)?|(ing))(?= to ): aim\1\2
    embrac(?:e(s)?|(ing))(?= (the|an?|new|change|these|this|its) ): accept\1\2
    navigat(e|es|ed|ing)(?= (these|this|such|challenges) ): handl\1
    elevat(e|es|ing)(?= ): rais\1
  examples:
    match: [The app streamlines booking.]
    no_match: [A longer bar gives more leverage.]
    fixed:
      We utilised the old barn.: We used the old barn.
      It leveraged its position to enhance safety.: It used its position to improve safety.
      They plan to leverage the balance sheet.: They plan to leverage the balance sheet.
      A utilized tool wears.: A utilized tool wears.
      Salt enhances corrosion.: Salt enhances corrosion.
    suggested:
      The wrap enhances the flavour.: The wrap improves the flavour.

- id: grand-adjective
  category: voice
  points: 3.25
  weak: true
  why: An adjective that claims depth or weight without showing any.
  fix: Cut it, or give the detail that earned it.
  replace:
    meticulous(?= (planning|preparation|research|analysis|attention|notes|records?|record-keeping)\b): careful
    unwavering(?= (commitment|resolve|belief|faith|determination|stance)): firm
    newfound(?= (confidence|freedom|respect|appreciation|energy|purpose|sense|interest)\b): new
    monumental(?= (task|effort|challenge|undertaking|mistake|success)s?\b): huge
    profound(?= (sense|understanding|respect|sadness|grief|gratitude|connection|silence|unease|love|sorrow|appreciation)\b): deep
    (?<!and |, )(multifaceted|intricate)(?= (problem|issue|process|relationship|system)(e?s)?\b): complex
    burgeoning{noun}: growing
  patterns:
    - |-
      profound|pivotal|multifaceted|nuanced|intricate|meticulous|transformative|unwavering|enduring|
      poignant|paramount|holistic|indelible|invaluable|unparalleled|unyielding|relentless|palpable|
      stark|newfound|burgeoning|formidable|monumental|compelling|foundational|pervasive|visceral|
      evocative|quintessential|insidious|indispensable|commendable|steadfast|inextricable|
      interconnected|ubiquitous|precarious|tangible|timeless|deep-seated|thought-provoking|enigmatic
  suggest:
    profound: deep
    (?:pivotal|paramount): important
    (?:multifaceted|intricate): complex
    nuanced: subtle
    meticulous: careful
    transformative: major
    (?:unwavering|steadfast|unyielding): firm
    enduring(?= (?!{the} )): lasting
    poignant: moving
    (?:invaluable): valuable
    indispensable: essential
    relentless: constant
    palpable: obvious
    stark(?= ): sharp
    newfound: new
    burgeoning: growing
    (?:monumental|seismic)(?! (activity|waves?|data|survey)): huge
    compelling(?= (case|argument|evidence|reasons?)): strong
    foundational: basic
    (?:pervasive|ubiquitous): common
    quintessential: typical
    interconnected: linked
    precarious: insecure
    tangible: concrete
    enigmatic: puzzling
    commendable: admirable
  examples:
    match: [It had a profound and enduring effect.]
    no_match: [The well is deep.]
    fixed:
      She has an unwavering belief in it.: She has a firm belief in it.
      It is an intricate process.: It is a complex process.
      The intricate lace had a pivotal place.: The intricate lace had a pivotal place.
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
    (?:crucial|vital)(?! (signs|organs)): important
    (?<!statistically )(?:significant|substantial){noun}: major
    robust: strong
    comprehensive(?! school): thorough
    (?<=\ban |the |its |their |'s )(?:ongoing|sheer|innovative|dynamic|remarkable|meaningful|inherent|tragic){noun}: ""
    ongoing: continuing
    broader: wider
    immense: huge
    heightened: greater
    (?:evolving)(?= ): changing
    escalating(?= ): growing
    stringent: strict
    swift: quick
    pressing{noun}: urgent
    contentious: disputed
    remarkable: unusual
    diverse: varied
    exceptional: unusual
    exhaustive: full
    (?<!statistically )(?:significant|substantial)(?=[.,;]): important
    (?<=more |most |less )significant: important
    innovative: new
    sophisticated: advanced
    rigorous: thorough
    persistent: continuing
    alarming: worrying
    devastating(?= (damage|impact|effects?|consequences|loss)): severe
    widespread(?= (support|interest|attention|acclaim|criticism|agreement|adoption|use)): wide
    high-profile: well-known
    massive: huge
    (?<=the |its |their )key: main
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
  replace:
    (?<!career )advancements: advances
    (?<=the )intricacies(?= of): details
    (?<!\ba |the |its |their |these |'s )myriad(?! of){plural}: many
  patterns:
    - |-
      complexities|intricacies|nuances|interplay|realms?|(?<!\bin |rural |desert |lunar |flat |rocky |winter |paints |painted )landscapes?(?! (garden|paint|architect|mode|photo|format|orient|fabric))|
      resilience|synergy|synergies|paradigms?|advancements|endeavou?rs?|underpinnings|ramifications|
      implications|dynamics|trajectory|interconnectedness|camaraderie|solace|facets?|ethos|myriad|
      fragility|essence|scrutiny|tensions|narratives?|legacy(?! \w+s\b| code)|imperatives|paradox
  suggest:
    (?:complexities|intricacies|nuances): details
    realm(s)?(?= of ): field\1
    (?:ramifications|implications): consequences
    endeavou?r(s)?(?! to): effort\1
    underpinnings: foundations
    trajectory: path
    facet(s)?: aspect\1
    narrative(?=[.,]| of | that ): story
    narratives: stories
    interplay: interaction
    camaraderie: fellowship
    solace: comfort
    paradigm(s)?(?! shift): model\1
    ethos: outlook
    synerg(?:y): cooperation
    advancements: advances
    interconnectedness: interdependence
    (?<=political |cultural |economic |media |legal |regulatory |social |artistic |musical )landscape: scene
    (?<=power |social |family |group |team )dynamics: relations
    fragility: weakness
    imperatives: demands
    (?<=the )essence(?= of ): core
  examples:
    match: [We discussed the interplay of these dynamics.]
    no_match: [We discussed the rent.]
    fixed:
      Recent advancements cut the cost.: Recent advances cut the cost.
    suggested:
      We discussed the ramifications.: We discussed the consequences.

- id: empty-intensifier
  category: micro_patterns
  points: 2.25
  weak: true
  why: An adverb that adds emphasis and no information.
  fix: Cut it.
  replace:
    ? |-
      (?<=\bis |are |was |ere )(truly|undeniably|undoubtedly)
      (?= \w+(ful|ous|ive|able|ible|ant|ent|al|ic)[ .,])
    : ""
    # These adjectives are absolute, so no degree is lost.
    (?<!not |n't |so |how )utterly(?= (ruthless|useless|pointless|hopeless|impossible|unique|exhausted)\b): ""
    (?<!so |how |more |most |less |\bas |and |not |n't )seamlessly(?= {joins}\b): ""
    (?<=integrate |integrates |connects |syncs )seamlessly(?= (with|into) ): ""
    meticulously: carefully
  patterns:
    - |-
      profoundly|meticulously|seamlessly|undeniably|undoubtedly|fundamentally|inextricably|intricately|
      effortlessly|tirelessly|relentlessly|utterly|deeply|increasingly|inherently|irrevocably|
      impossibly|seemingly|starkly|swiftly|ultimately|deceptively|merely|subtly|eerily|incredibly|
      endlessly|refreshingly|delightfully|wonderfully|blissfully|achingly|unapologetically
  suggest:
    (?<=\w )(?<!not |n't |and |but |more |most |less |\bso |\bas |\bor |how |too )(?:profoundly|undeniably|undoubtedly|fundamentally|inextricably|intricately|utterly|deeply|inherently|irrevocably|impossibly|starkly|ultimately|incredibly|eerily|effortlessly|tirelessly|relentlessly)(?= (?!(and|or|but|{preposition})\b)[a-z]): ""
    seamlessly: smoothly
    effortlessly: easily
    swiftly: quickly
    merely: only
    seemingly: apparently
  examples:
    match: [The parts fit seamlessly.]
    no_match: [The parts fit badly.]
    fixed:
      The view is truly wonderful.: The view is wonderful.
      It seamlessly blends old and new, and runs seamlessly.: It blends old and new, and runs seamlessly.
      The plan was utterly pointless.: The plan was pointless.
      It is merely a shed, swiftly built.: It is merely a shed, swiftly built.
    suggested:
      The pump is inherently noisy.: The pump is noisy.

- id: sales-pitch
  category: voice
  points: 4
  idiom: true
  holds_names: true
  filler: true
  why: It reads like an advertisement.
  fix: Replace the praise with a fact that a reader could check.
  replace:
    ^nestled{scenery}: set
    (?<=\bis |\bare |, )nestled{scenery}: set
    (?<!\bhe |she |his |her |who )boasts{boasted}: has
    (?<=\ws )boast{boasted}: have
    ^(so,? )?what are you waiting for\?(?= ): ""
  patterns:
    - nestled{a_setting} (in|among|amid|amidst|between|within|on|at|along)|hidden gems?|must-(visit|see|try)
    - no (trip|visit) ({word} ){0,3}(is|would be) complete without|(fascinating|exciting|wonderful) world of
    - (unlock|open|opens) (up )?a (whole new )?world of (possibilities|opportunities)|simple yet powerful
    - look no further|something for everyone|like never before|a feast for the (eyes|senses)
    - (take|takes|taking) (your|their) {words}to the next level|game[- ]chang(er|ers|ing)
    - (elevate|supercharge|unleash|revolutioni[sz]e|turbocharge) your
    - (rich|vibrant) (cultural )?(heritage|history|culture)|(breathtaking|stunning) (views?|vistas?|scenery|beauty|landscapes?)
    - (unforgettable|immersive|seamless|unparalleled) ({word} )?(experiences?|journey|adventure)
    - (unique|perfect|seamless|harmonious) blend of|boasts? (an?|some|stunning|impressive)
  suggest:
    (?:breathtaking|stunning) (views?|vistas?|scenery|landscapes?): fine \1
    (?:unique|perfect|seamless|harmonious) blend of: mix of
    (?:elevate|supercharge|revolutioni[sz]e|turbocharge) your: improve your
    game[- ]changer: big change
    game[- ]changing{noun}: major
  examples:
    match: [The inn is nestled among the hills.]
    no_match: [The inn is behind the church.]
    fixed:
      Nestled in the hills, the inn is quiet.: Set in the hills, the inn is quiet.
      The inn boasts a garden.: The inn has a garden.
      The cook boasts a lot.: The cook boasts a lot.
    suggested:
      Elevate your toast with salt.: Improve your toast with salt.

- id: promotional-word
  category: voice
  points: 2.25
  weak: true
  why: Praise in place of description.
  fix: Say what it is like, and let the reader judge.
  patterns:
    - |-
      vibrant|bustling|breathtaking|stunning|groundbreaking(?! ceremony)|cutting-edge|state-of-the-art|world-class|
      renowned|iconic|seamless(?! (steel|pipe|tub|gutter|tights))|picturesque|exquisite|mesmeri[sz]ing|enchanting|thrilling|exhilarating|
      unforgettable|awe-inspiring|prestigious|beloved|esteemed|pristine|sleek|visionary|trailblazing|
      revolutionary(?! (war|army|guard|government|movement))|unmatched|best-in-class|top-notch|heartfelt|heartwarming|highly anticipated|
      boasting|cherished|idyllic|immersive|charming|quaint|cozy|magical|irresistible|effortless|
      decadent|luscious|velvety|indulgent|delightful|gorgeous|dazzling|majestic|serene|luxurious|
      flawless|impeccable|unbeatable|unrivall?ed|curated|captivating|spectacular|underrated
  suggest:
    bustling(?! with| about): busy
    vibrant(?= (colou?rs?|hues?|reds?|greens?|blues?)): bright
    vibrant: lively
    seamless: smooth
    renowned(?= for): known
    (?:renowned|iconic): famous
    picturesque: pretty
    (?:groundbreaking(?! ceremony)|cutting-edge|state-of-the-art|revolutionary(?! (war|army|guard))){noun}: new
    pristine: clean
    (?<=\ba |\ban |the |its |their |'s )(?:breathtaking|stunning|world-class|exquisite|mesmeri[sz]ing|enchanting|thrilling|unforgettable|awe-inspiring|prestigious|beloved|esteemed|sleek|visionary|top-notch|heartfelt|cherished|idyllic|immersive|highly anticipated){noun}: ""
    boasting(?= an? ): with
  examples:
    match: [It is a vibrant and bustling town.]
    no_match: [It is a market town.]
    suggested:
      It is a bustling port with a stunning pier.: It is a busy port with a pier.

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
  suggest:
    (?:spark|ignit)(?:ed)(?= ): caused
    (?:sparking|igniting)(?= ): causing
    (?:sparks|ignites)(?= ): causes
  examples:
    match: [The plan has sparked widespread debate.]
    no_match: [The wire sparked twice.]
    suggested:
      The plan has sparked widespread debate.: The plan has caused widespread debate.
