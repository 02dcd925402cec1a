# The words that the keyless fact check knows. english/lists.py explains the keys.

auxiliaries:
  about: >-
    Forms of "be", "have" and "do".
  words: >-
    is are was were be been being am has have had having do does did

pronouns:
  about: >-
    Words that stand for something named earlier.
  words: >-
    it its he his she her they their this these that those

prepositions:
  about: >-
    Prepositions that carry no fact of their own.
  words: >-
    of in on at to for from by with as into onto upon about over under through across during within
    among between per since until via around along including

connectives:
  about: >-
    Words that tie a sentence to the one before.
  words: >-
    however meanwhile moreover furthermore additionally notably importantly crucially indeed hence
    thus therefore ultimately overall finally eventually afterwards subsequently

asides:
  about: >-
    Other words that open a clause which only sets the scene.
  words: >-
    after before according when last today although

filler:
  about: >-
    Other words that carry no meaning of their own.
  words: >-
    a an the and or but so also too then than there here which who whom whose what when where while
    him them we our us i my me you your s itself himself herself themselves such some any each both
    very just already still now today currently recently officially total altogether either well yet
    up out mr mrs ms dr

verb-forms:
  about: >-
    Common verbs that do not end in "ed".
  words: >-
    began built bought sold rose grew fell won lost said told wrote led made gave took got drew held
    paid spent ran went came became left met saw cost shut cut chose sang taught beat hit set put
    sent brought kept stood born says costs opens runs holds owns employs carries stands lies takes
    gives makes serves spans measures weighs covers includes contains

decisive:
  about: >-
    A claim that has one of these needs a source that has it too.
  words: >-
    only all every most least last next best worst largest smallest longest shortest oldest youngest
    highest lowest more less fewer before after always same former half twice double triple quarter
    majority minority average median north south east west rise fall win lose buy sell open close
    born die approve reject hire fire year day week month hour against above below early late ago

limiting:
  about: >-
    These open a phrase that may say of whom, where or when a figure holds.
  words: >-
    in among amongst for at on with against during within outside per excluding except when if aged
    inside without

no-limit:
  about: >-
    Beside a figure, these say where it comes from or add colour, and do not narrow it.
  words: >-
    study survey poll report trial research statement interview meeting respondent end all fact
    addition result new same period

multiplying:
  about: >-
    Words that state a ratio without a figure.
  words: >-
    halve double triple treble twice

periods:
  about: >-
    Lengths of time in which a rate is given.
  words: >-
    hour day week month year

narrowing:
  about: >-
    Before a subject, these pick out another one: "the old library" is not "the library".
  words: >-
    old temporary youth child adult female male rural urban

narrows:
  about: >-
    Before any noun, these confine a figure to a part: "adjusted profit", "home games".
  words: >-
    adjusted underlying like net gross home away online domestic overseas local young

doubts:
  about: >-
    Hedges that leave open whether something is so, where others only say that it is to come.
  words: >-
    may might could perhaps maybe possibly potentially probably likely allegedly alleged reportedly
    apparently supposedly rumoured rumored believed suspected suspicion

moves:
  about: >-
    Words that only lead to the next figure, as in "up from 9" and "compared with 9".
  words: >-
    rise fall down compare against

one-off:
  about: >-
    Things that happen to a subject once, so that two dates for one cannot both be right.
  words: >-
    open reopen close found born die build complete begin launch release approve sign marry join
    retire resign stop end demolish invent discover appoint graduate buy

deeds:
  about: >-
    Other things that somebody does, and that are a matter of record.
  words: >-
    design write direct produce win lose own lead elect sell say announce report locate headquarter
    kill arrest convict fund pay create develop call beat vote reject

roles:
  about: >-
    With a name, a role makes a sentence a matter of record.
  words: >-
    capital president minister mayor chief chair architect largest smallest oldest longest highest

light:
  about: >-
    Verbs that say no more of a quantity than "has" does.
  words: >-
    hold get contain house stand measure reach come record count welcome see serve

revising:
  about: >-
    Words with which a source corrects itself.
  words: >-
    correction corrected revised update updated erratum actually instead amended

harmless:
  about: >-
    Words that a source may add to a claim's without speaking of something else.
  words: >-
    build complete final people

saying:
  about: >-
    Verbs of speech.
  words: >-
    say write add recall explain put ask call report confirm announce show note found

present:
  about: Auxiliaries in the present tense.
  words: is are has have

past:
  about: Auxiliaries in the past tense.
  words: was were had

synonyms:
  about: Words that a reporter would swap without changing the fact, and irregular forms.
  same:
    - begin began begun start commence
    - build built construct construction erect
    - complete finish completion
    - close shut closure shutdown
    - found establish founder
    - release publish publication
    - buy bought purchase acquire acquisition
    - sell sold sale
    - rise rose risen increase grow grew grown growth climb jump
    - fall fell fallen decrease decline drop shrink shrank reduce reduction cut
    - win won winner victory
    - lose lost loss
    - die died death dead
    - born birth
    - employee employ staff worker workforce
    - visitor visit
    - people person
    - resident inhabitant population
    - child children
    - woman women
    - man men
    - student pupil
    - film movie
    - company firm business
    - cost price
    - long length
    - high height tall
    - wide width
    - deep depth
    - weigh weight
    - say said tell told according
    - write wrote written writer author
    - lead led leader
    - make made
    - sleep slept
    - keep kept
    - give gave given provide donate
    - beat beaten defeat
    - injure hurt injury
    - chair chairman chairwoman
    - take took taken
    - get got receive obtain attract draw drew drawn
    - earn gross
    - hold held
    - pay paid
    - spend spent
    - run ran
    - go went gone
    - come came
    - become became
    - leave left
    - meet met
    - see saw seen
    - know knew known
    - call name
    - show shown
    - choose chose chosen select
    - sing sang sung singer
    - teach taught
    - direct director
    - produce producer production
    - design designer
    - own owner
    - marry marriage
    - approve approval
    - locate situate
    - headquarter headquarters
    - large big
    - largest biggest
    - annual annually yearly year
    - daily day
    - weekly week
    - monthly month
    - tv television
    - centre center
    - programme program
    - colour color
