"""The words that carry facts, and the set phrases that only look as if they do."""

import re


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


_NUMBER_WORD = _any_of(
    "zero two three four five six seven eight nine ten eleven twelve"
    " (?:thir|four|fif|six|seven|eigh|nine)teen(?:th)?"
    " (?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth|ies) hundreds? thousands? millions?"
    " billions? trillions? dozens? half (?:halv|doubl|tripl|trebl|quadrupl)(?:e[sd]?|ing) twice"
    " (?:two|three|four|five|six|seven|eight|nine|ten|hundred)fold quarters? first second"
    " thirds? fourth fifths? sixth seventh eighth ninth tenths? eleventh twelfth minus single pair"
    " once(?=_a_(?:day|week|month|year)|[.,])"
)
_ONE = (
    r"(?<!\bno )(?<!\bthe )(?<!\bthis )(?<!\bthat )(?<!\bwhich )(?<!\beach )"
    r"one(?!'s| of| another| that| might| can| could| must| should| thing)"
)
_FIGURE = (
    r"(?:[~<>≤≥±] ?|(?<![\w%])[-−+])?[$£€¥₹]?(?:(?<![\w.])\.)?\d+(?:[.,:/–-]\d+)*\w*\+?"
    r"(?: (?:thousand|[mb]illion|trillion)\b)?|[¼-¾⅐-⅞¹²³⁰⁴-⁹†‡]"
)
_YEAR = r"(?<![\d$£€.,])(?:19|20)\d\d(?![\w%]|[.,:/–-]\d)"
_NUMBER = rf"(?:{_FIGURE}|\b(?:{_NUMBER_WORD}|{_ONE})\b)"
_PERIOD = "(?:second|minute|hour|day|week|fortnight|month|year|decade|centur(?:y|ie))s?"
_UNIT = _any_of(
    "per_?cent percentage points? dollars? pounds? euros? yen cents? pence [kcmnµμ]?m"
    " [kmµμ]?g m?l stone kilos? kcal db psi rpm mpg ppm hp"
    " [kmgt]b [kmg]wh? mph kph ft lbs? oz [kmg]?hz ms [ap]\\.?m bce? ad miles? tb?sp cups? volts?"
    " amps? (?:kilo|centi|milli)?(?:met(?:re|er)|gram|lit(?:re|er)|watt)s? f(?:oo|ee)t inch(?:es)?"
    " yards? acres? hectares? ton(?:ne)?s? gallons? ounces? degrees? celsius fahrenheit square"
    f" cubic people children men women staff {_PERIOD}"
)
_NAMED_TIME = _any_of(
    "(?:mon|tues|wednes|thurs|fri|satur|sun)days? january february april june july august"
    " september october november december summer autumn winter"
    " (?-i:Jan|Feb|Mar|March|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)"
)
_PART_OF_A_TIME = _any_of("morning afternoon evening night weekend quarter spring fall march may")
_DATE = _any_of(
    f"(?:last|next|this|every|each|early|late|mid)[_-](?:{_NAMED_TIME}|{_PART_OF_A_TIME}|{_PERIOD})"
    f" (?:early|late|mid)(?=[_-]\\d) {_NAMED_TIME} (?<=in_)spring (?<=in_the_)spring fortnights?"
    " today tonight tomorrow yesterday ago hourly daily weekly monthly quarterly yearly"
    " annual(?:ly)? noon midnight"
)
_PERHAPS = "(?:perhaps|maybe|possibly|potentially|conceivably)"
_HEDGE = _any_of(
    f"(?-i:may) might could can(?!') must(?!-) should {_PERHAPS} probably likely unlikely arguably"
    " apparently reportedly alleged(?:ly)? supposedly presumably roughly approximately nearly"
    " almost estimated expected seem(?:s|ed)? suggest(?:s|ed)? according_to"
    " (?:appear(?:s|ed)?|tends?|claim(?:s|ed)|plans|hopes|intends|thought|believed|said)(?=_to_)"
    " (?:aims|seeks|poised|potential|ability)(?=_to_) (?:(?<=is_)|(?<=are_))(?:set|able)(?=_to_)"
    " (?<=\\ba_)(?:possible|potential|probable)"
    " often sometimes usually typically generally rarely seldom always partly mostly some"
    " most(?=_of|_\\w+s\\b|_people) up_to at_least at_most (?:more|less|fewer)_than"
    " or_(?:more|less|fewer) unless except if(?!_you)"
)
_BOUND = _any_of(
    "about around over under above below only before after until since within close_to"
    " as_(?:much|many|little|few)_as circa (?:upwards|shy|north|in_excess)_of"
)
_NEGATION = _any_of(
    "no_longer not no never none nobody nothing nowhere neither nor without hardly barely"
    " (?:fail(?:s|ed)?|declined|refused|unable|yet)(?=_to\\b) lack(?:s|ed|ing)? far_from(?!_being)"
)
_QUALIFIER = _any_of(
    "former(?:ly)? outgoing acting(?!_(?:as|on|like)) interim deputy suspect(?:s|ed)? alleges?"
    " accused charged_with convicted proposed planned forecast projected preliminary unconfirmed"
    " provisional(?:ly)? unofficial temporar(?:y|ily) permanent(?:ly)? partial(?:ly)? optional"
    " voluntary mandatory compulsory average median minimum maximum pre-tax gross adjusted"
    " net(?=_(?:profit|loss|income|worth)) excluding so_far or_so apiece (?:linked|tied)_to"
    " (?:associated|correlated)_with in_(?:mice|rats|animals|theory)"
)
# "Experts say" names nobody, and is itself a tell; "police say" is what keeps a claim theirs.
_NOBODY = "experts critics observers some many people they you we I it that all to be being is"
_SAID = "".join(rf"(?<!\b{word} )" for word in _NOBODY.split()) + "(?:said|says?|told)"

FACTS = {
    "number": re.compile(rf"(?!{_YEAR})(?<![\d]){_NUMBER}", re.IGNORECASE),
    "unit": re.compile(
        rf"[%°$£€¥₹]|\bper (?!cent)\w+|(?:(?<=[\d%])|\b{_NUMBER_WORD}|\b(?:one|an?))[ /-]?"
        rf"(?P<fact>{_UNIT}(?:/\w+| (?:wide|long|tall|high|deep))?)\b",
        re.IGNORECASE,
    ),
    "date": re.compile(rf"\b{_DATE}\b|{_YEAR}", re.IGNORECASE),
    "hedge": re.compile(
        rf"\b(?:{_HEDGE}\b|would\b|{_BOUND}(?= (?:an? (?:\w+ )?)?{_NUMBER}| an? {_PERIOD}\b))",
        re.IGNORECASE,
    ),
    "negation": re.compile(rf"\b{_NEGATION}\b", re.IGNORECASE),
    "qualifier": re.compile(rf"\b{_QUALIFIER}\b", re.IGNORECASE),
    "attribution": re.compile(rf"\b{_SAID}\b(?! to\b| than\b| that,)", re.IGNORECASE),
}
"""A pattern for each kind of fact but names. Where it has a group `fact`, that is what counts."""

SAME_AS = {
    **dict.fromkeys("no none nothing neither nor without fail fails failed".split(), "not"),
    **dict.fromkeys([*"lack lacks lacked lacking unable yet".split(), "far from"], "not"),
    **dict.fromkeys("able ability".split(), "can"),
    **dict.fromkeys("potential possible".split(), "could"),
    **dict.fromkeys("set poised".split(), "expected"),
    **dict.fromkeys("aims seeks".split(), "plans"),
    **dict.fromkeys("say says told".split(), "said"),
}
"""Words that may stand for one another: "lacks a roof", "has no roof"."""

BOLD_CLAIM = re.compile(
    r"\b(?:(?<!\bof )(?<!\bamong )the (?:only|worst|(?:larg|bigg|small|old|high|low|fast|cheap)est)"
    r"|caus(?:e[sd]?|ing)|prove[sdn]?|guarantee[sd]?|cure[sd]?"
    r"|(?:stud(?:y|ies)|research|data|experts|scientists) (?:shows?|says?|found|agree))\b",
    re.IGNORECASE,
)
"""What a style fix may cut as puffery, but may not bring in."""

FIGURES_OF_SPEECH = re.compile(
    r"\b(?:not (?:just|only|merely|simply)"
    r"(?=[^.!?]*(?:\bbut\b|[,;:—–]|--|\. (?:It|They|This|We)\b))"
    r"|more than (?:just|merely|ever|an?(?=[^.!?]*[;,—] ?it(?:'s| is)))"
    r"|(?:in|of) today's (?:[\w-]+,? ){0,4}?"
    r"(?:world|age|era|landscape|society|climate|economy|environment|market|marketplace|workplace)"
    r"|(?:there is |there's )?no (?:doubt|secret|denying|wonder|surprise)|without (?:a )?doubt"
    r"|not to mention|nothing (?:short of|but)|last but not least|goes without saying"
    r"|look no further|no (?:small|mean|easy) (?:feat|task)|not without|second (?:to none|nature)"
    r"|can not be (?:overstated|overemphasi[sz]ed)|first and foremost|first things first"
    r"|at first glance|one-(?:stop|of-a-kind|size-fits-all)|no-brainer|double-edged"
    r"|like never before|this day and age|no stone unturned|under one roof|if anything(?=,)"
    r"|no (?:exaggeration|one-size-fits-all)|(?:should )?not (?:to )?be missed|not your average"
    r"|never been a better|daily (?:grind|life|lives)|doubl(?:e[sd]?|ing) (?:as|down)"
    r"|(?:could not be|never (?:been|looked)) (?:more \w+|\w+er)(?! than)(?=[.,;!]| for| to)"
    r"|make no mistake|(?:can|could) not help but|without further ado|never be the same"
    r"|should be (?:noted|mentioned)|must be said|you (?:may|might) be (?:wondering|asking)"
    rf"|(?:(?<=could )|(?<=might )|(?<=may ))(?:{_PERHAPS} )*{_PERHAPS})\b",
    re.IGNORECASE,
)

CONTRAST = re.compile(
    r"(?:\b(?:is|are|was|were)|'s|'re) (?P<not>not) (?P<denied>(?:an?|about) [^.,;:!?—–]{1,60}?)"
    r"(?:,? but|(?:[.,;:]| ?[—–]) ?(?:it|they|this)(?:'s|'re| is| are| was| were))"
    r" (?P<affirmed>(?:an?|about) [^.,;:!?—–]{1,60})",
    re.IGNORECASE,
)
"""The frame "is not a sprint, but a walk". A bare "not … but" often denies something real."""

SIMILE = re.compile(r"\bas if (?P<image>[^.,;:!?—–]+)", re.IGNORECASE)

OPPOSITES = [
    tuple(frozenset(side.split()) for side in pair.split(" / "))
    for pair in (
        "up rose rise rises rising raised raises increase increased increases grew gained higher"
        " soared surged climbed more"
        " / down fell fall falls falling cut cuts lowered reduce reduced reduces decrease"
        " decreased decreases dropped shrank plunged lower less fewer",
        "before earlier / after later",
        "all every both most many majority / few several minority",
        "all every / most many",
        "he him his / she her",
        "morning / afternoon evening",
        "minutes / hours / days / weeks / months / years / decades / centuries",
        "approved accepted allowed passed won / rejected refused banned failed lost",
        "open opens opened / closed closes shut",
        "true guilty legal / false innocent illegal",
        "best better largest highest / worst worse smallest lowest",
        "north east / south west",
        "buy buys bought import imports imported hire hires hired lend lends lent"
        " / sell sells sold export exports exported fire fires fired borrow borrows borrowed",
        "support supports supported backed admit admits admitted confirmed"
        " / oppose opposes opposed deny denies denied",
        "revenue revenues sales turnover / profit profits",
        "profit profits surplus / loss losses deficit",
        "injured hurt wounded / killed died dead",
        "son father brother husband man men / daughter mother sister wife woman women",
    )
]
"""Rival word sets. To lose a word of one and gain a word of another turns a claim around."""
