sources:
  notes.txt: |
    Fire at Dock Road - what we have, Sunday 6pm

    Fire service: called 2.17am Sun. 12 engines, ~70 firefighters. Under control by 9am.
    Warehouse used by Renn Recycling, held approx 400 tonnes of plastic.
    No deaths. 2 firefighters treated for smoke, both discharged.
    85 homes evacuated, rest centre at Baptist church. Most back by 4pm; Albion Terrace still closed.
    Cause unknown. Police: not being treated as suspicious at this stage. A neighbour claims he saw youths on the site.
    2nd fire there in 3 yrs. Environment Agency warned firm in Feb over stockpile.
    Rail line to Eastport shut till Tues.
    Area manager Sue Pryce: "Crews stopped it reaching the fuel depot next door."
    Resident Alan Voss, 71: "The sky was orange from end to end."
    Keep windows shut. Tap water safe.
    Renn not answering calls.
article: |
  # Homes evacuated as blaze guts recycling warehouse

  Dozens of families spent the night in a church after fire tore through a warehouse on Dock Road. The alarm was raised at 2.17am on Sunday. About 70 firefighters and 12 engines were sent, and they had it under control by 9am.

  Nobody was killed. Two firefighters were treated for the effects of smoke and have since gone home.

  The building, used by Renn Recycling, contained some 400 tonnes of plastic. It could have been far worse. "Crews stopped it reaching the fuel depot next door," said area manager Sue Pryce.

  ## Residents return

  In all, 85 homes were cleared. Most people were allowed back by late afternoon, although Albion Terrace remains sealed off.

  "The sky was orange from end to end," said Alan Voss, 71, who lives nearby.

  Locals are being told to keep their windows closed. Tap water is safe to drink. Trains to Eastport will not run until Tuesday.

  ## Questions for the owner

  The cause has not been established. One neighbour says he saw young people on the site, but police are not treating the fire as suspicious.

  It is the second blaze at the premises in three years. The Environment Agency warned the company about its stockpile in February. Renn could not be reached for comment.
slips:
  - ["attribution", "One neighbour says he saw young people on the site, but police are not treating the fire as suspicious", "Youths were on the site that night"]
  - ["name", "Trains to Eastport", "Trains to Westport"]
  - ["quotation", "orange from end to end", "red from end to end"]
