"""The English that the keyless reader knows. Every word is compared by its `stem`."""

import threading
import unicodedata
from functools import lru_cache

import snowballstemmer

# Words that a reporter would swap without changing the fact, and irregular forms. A line is a
# group, and its first word stands for the rest.
_SAME = """
begin began begun start commence
build built construct construction erect
complete finish completion
close shut closure shutdown
found establish founder
release publish publication
buy bought purchase acquire acquisition
sell sold sale
rise rose risen increase grow grew grown growth climb jump
fall fell fallen decrease decline drop shrink shrank reduce reduction cut
win won winner victory
lose lost loss
die died death dead
born birth
employee employ staff worker workforce
visitor visit
people person
resident inhabitant population
child children
woman women
man men
student pupil
film movie
company firm business
cost price
long length
high height tall
wide width
deep depth
weigh weight
say said tell told according
write wrote written writer author
lead led leader
make made
give gave given provide donate
beat beaten defeat
injure hurt injury
chair chairman chairwoman
take took taken
get got receive obtain attract draw drew drawn
earn gross
hold held
pay paid
spend spent
run ran
go went gone
come came
become became
leave left
meet met
see saw seen
know knew known
call name
show shown
choose chose chosen select
sing sang sung singer
teach taught
direct director
produce producer production
design designer
own owner
marry marriage
approve approval
locate situate
headquarter headquarters
large big
largest biggest
annual annually yearly year
daily day
weekly week
monthly month
tv television
centre center
programme program
colour color
"""
_STEMMER = snowballstemmer.stemmer("english")
_LOCK = threading.Lock()  # the stemmer keeps state, and claims are checked side by side


def _root(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    with _LOCK:
        return str(_STEMMER.stemWord("".join(c for c in letters if not unicodedata.combining(c))))


_GROUPS = [[_root(word) for word in line.split()] for line in _SAME.strip().splitlines()]
_CANONICAL = {root: group[0] for group in _GROUPS for root in group}


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """One spelling for a word, its inflections and its close synonyms."""
    root = _root(word)
    return _CANONICAL.get(root, root)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


AUXILIARIES = _words("is are was were be been being am has have had having do does did")
PRESENT, PAST = _words("is are has have"), _words("was were had")
PRONOUNS = _words("it its he his she her they their this these that those")
PREPOSITIONS = _words(
    "of in on at to for from by with as into onto upon about over under through across during"
    " within among between per since until via around along including"
)
CONNECTIVES = _words(
    "however meanwhile moreover furthermore additionally notably importantly crucially indeed"
    " hence thus therefore ultimately overall finally eventually afterwards subsequently"
)
ASIDES = PREPOSITIONS | CONNECTIVES | _words("after before according when last today although")
NEGATIONS = _words("not no never neither nor none nobody nothing cannot without unable")
HEDGES = _words(
    "may might could would should will if unless whether perhaps possibly probably likely"
    " expected expects expect planned plans proposed projected forecast predicted scheduled due"
    " estimated estimates budgeted intended hoped hopes aims wants allegedly alleged reportedly"
    " rumoured rumored claimed claims believed thought supposed threatened threatens promised"
)
DENIALS = _words(
    "denied denies deny false falsely wrong wrongly incorrect incorrectly mistakenly myth untrue"
    " disputed refused failed fails unconfirmed unverified tbc rumour rumor"
)
FILLER = (
    AUXILIARIES
    | PRONOUNS
    | PREPOSITIONS
    | CONNECTIVES
    | _words(
        "a an the and or but so also too then than there here which who whom whose what when"
        " where while him them we our us i my me you your s itself himself herself themselves"
        " such some any each both very just already still now today currently recently officially"
        " total altogether either well yet up out mr mrs ms dr"
    )
)
VERB_FORMS = _words(
    "began built bought sold rose grew fell won lost said told wrote led made gave took got drew"
    " held paid spent ran went came became left met saw cost shut cut chose sang taught beat hit"
    " set put sent brought kept stood born says costs opens runs holds owns employs carries"
    " stands lies takes gives makes serves spans measures weighs covers includes contains"
)

DECISIVE = _stems(
    "only all every most least last next best worst largest smallest longest shortest oldest"
    " youngest highest lowest more less fewer before after always same former half twice double"
    " triple quarter majority minority average median north south east west rise fall win lose"
    " buy sell open close born die approve reject hire fire year day week month hour against"
    " above below early late"
)
"""A claim that has one of these needs a source that has it too."""

QUALIFIERS = _stems(
    "former vice deputy assistant acting preliminary provisional draft original initial initially"
    " originally previous previously extra additional another further average median half nominate"
    " nominee candidate almost nearly year day week month hour rise fall"
)
"""A source that has one of these beside the claim's words is saying something narrower."""

LIMITING = _words(
    "in among amongst for at on with against during within outside per excluding except when if"
    " aged inside without"
)
"""These open a phrase that may say of whom, where or when a figure holds."""

NO_LIMIT = _stems(
    "study survey poll report trial research statement interview meeting respondent end all fact"
    " addition result new"
)
"""Beside a figure, these say where it comes from or add colour, and do not narrow it."""

MULTIPLYING = _stems("halve double triple treble twice")
WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
PERIODS = _stems("hour day week month year")

NARROWING = _stems("old temporary youth child adult female male rural urban")
"""Before a subject, these pick out another one: "the old library" is not "the library"."""

ONE_OFF = _stems(
    "open reopen close found born die build complete begin launch release approve sign marry join"
    " retire resign stop end demolish invent discover appoint graduate buy"
)
"""Things that happen to a subject once, so that two dates for one cannot both be right."""

DEEDS = ONE_OFF | _stems(
    "design write direct produce win lose own lead elect sell say announce report locate"
    " headquarter kill arrest convict fund pay create develop call beat vote reject"
)
ROLES = _stems(
    "capital president minister mayor chief chair architect largest smallest oldest longest highest"
)
"""With a name, a deed or a role makes a sentence a matter of record."""

LIGHT = _stems("hold get contain house stand measure reach come record count welcome see serve")
"""Verbs that say no more of a quantity than "has" does."""

REVISING = _stems("correction corrected revised update updated erratum actually instead amended")

HARMLESS = LIGHT | _stems("build complete final public traffic people")
"""Words that a source may add to a claim's without speaking of something else."""

SAYING = _stems("say write add recall explain put ask call report confirm announce show note found")

_OPPOSITE_WORDS = (
    "open/close rise/fall win/lose approve/reject accept/reject support/oppose allow/ban"
    " allow/forbidden buy/sell import/export profit/loss more/less more/fewer higher/lower"
    " before/after above/below north/south east/west public/private legal/illegal"
    " possible/impossible compulsory/optional mandatory/optional permanent/temporary"
    " guilty/innocent succeed/fail pass/fail include/exclude"
)
_OPPOSITES = {frozenset(map(stem, pair.split("/"))) for pair in _OPPOSITE_WORDS.split()}


def are_opposites(one: str, other: str) -> bool:
    """Whether two stems are a pair such as "open" and "closed", or "safe" and "unsafe"."""
    plain, prefixed = sorted((one, other), key=len)
    return frozenset((one, other)) in _OPPOSITES or prefixed == stem(f"un{plain}")
