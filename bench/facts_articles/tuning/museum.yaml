sources:
  notes.txt: |
    Marlow Museum reopening - fact sheet

    Reopens 17 May after 3 yr closure. Was due 2024; asbestos found.
    Cost £23m (budget £16m). Lottery £11m, council £7m, rest donations.
    Architect Ito Lindqvist. New glass roof over courtyard. Gallery space up 40%.
    Objects on show 4,500, prev. 1,800. Collection total 90,000.
    Star: Saxon gold brooch found 2019 by a detectorist near Hexley. On loan from National Museum until 2029.
    Two Benin bronzes returned to Nigeria in 2023.
    Entry free; special exhibitions £9. Open Tue-Sun 10-5, late Thurs till 8.
    Step-free throughout except clock tower.
    Hope for 250,000 visitors in yr 1 (140,000 before).
    Director Amara Cole: "We wanted a living room for the town."
    First show: textile workers' photos, to 2 Nov.
article: |
  # Inside the reborn Marlow Museum

  It is late and it is over budget. It is also, on first sight, a triumph.

  The museum reopens on 17 May after three years behind hoardings. The discovery of asbestos held up the work. The bill rose from £16 million to £23 million, of which the lottery gave £11 million and the council £7 million. Donors found the remainder.

  ## More light, more room

  Architect Ito Lindqvist has thrown a glass roof over the old courtyard. Gallery space has grown by 40%. Some 4,500 objects are now on view, up from 1,800. That is still a sliver of the 90,000 in the collection.

  "We wanted a living room for the town," says director Amara Cole.

  ## What to look for

  Head first for the Saxon gold brooch. A metal detectorist turned it up near Hexley in 2019. It is on loan from the National Museum until 2029, so do not dawdle. You will not find the two Benin bronzes, which went back to Nigeria in 2023.

  The opening exhibition shows photographs of textile workers, and runs until 2 November.

  ## Planning a visit

  General admission is free, while special exhibitions cost £9. Doors open from Tuesday to Sunday, with a late night on Thursdays. Everything but the clock tower can be reached without steps.

  Staff hope to welcome 250,000 people in the first year. On this showing, they might.
slips:
  - ["condition", "Everything but the clock tower can be reached", "Everything, including the clock tower, can be reached"]
  - ["date", "reopens on 17 May", "reopens on 27 May"]
  - ["invented", "The discovery of asbestos held up the work", "The collapse of the main contractor held up the work"]
