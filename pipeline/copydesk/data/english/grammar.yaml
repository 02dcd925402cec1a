# Common words, and synonyms by which to search a source. english/lists.py explains the keys.

auxiliaries:
  about: >-
    Forms of "be", "have" and "do".
  words: >-
    is are was were be been being am has have had having do does did

finite:
  about: Common verbs that can be the main verb of a clause, and so show that there is one.
  words: is are was were has have had do does did can could will would may might must should shall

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

filler:
  about: >-
    Other words that carry no meaning of their own.
  words: >-
    a an the and or but so also too then than there here which who whom whose what when where while
    him them we our us i my me you your s itself himself herself themselves such some any each both
    very just already still now today currently recently officially total altogether either well yet
    up out mr mrs ms dr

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
