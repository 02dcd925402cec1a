# A claim that has a word from one side of a slash, where its source's nearest line has one from
# another side, is ranked high among those that a person has to read. Words are compared by stem.

opposites:
  - open / close
  - rise / fall
  - win / lose
  - approve / reject
  - accept / reject
  - support / oppose
  - allow / ban
  - allow / forbidden
  - buy / sell
  - import / export
  - profit / loss
  - more / less
  - more / fewer
  - higher / lower
  - before / after
  - above / below
  - north / south
  - east / west
  - public / private
  - legal / illegal
  - possible / impossible
  - compulsory / optional
  - mandatory / optional
  - permanent / temporary
  - guilty / innocent
  - succeed / fail
  - pass / fail
  - include / exclude

# Not strict opposites, but a style fix must not swap them. These are compared as written.
  - >-
    up rose rise rises rising raised raises increase increased increases grew gained higher soared
    surged climbed more / down fell fall falls falling cut cuts lowered reduce reduced reduces
    decrease decreased decreases dropped shrank plunged lower less fewer
  - before earlier / after later
  - all every both most many majority / few several minority
  - all every / most many
  - he him his / she her
  - morning / afternoon evening
  - minutes / hours / days / weeks / months / years / decades / centuries
  - approved accepted allowed passed won / rejected refused banned failed lost
  - open opens opened / closed closes shut
  - true guilty legal / false innocent illegal
  - best better largest highest / worst worse smallest lowest
  - north east / south west
  - >-
    buy buys bought import imports imported hire hires hired lend lends lent / sell sells sold
    export exports exported fire fires fired borrow borrows borrowed
  - >-
    support supports supported backed admit admits admitted confirmed / oppose opposes opposed deny
    denies denied
  - revenue revenues sales turnover / profit profits
  - profit profits surplus / loss losses deficit
  - injured hurt wounded / killed died dead
  - son father brother husband man men / daughter mother sister wife woman women
