sources:
  notes.txt: |
    Remote Work Monitor, wave 6. Kessler Institute.

    Online survey of 3,100 UK office workers, fielded 3-14 February. Not a random sample.
    44% hybrid, 17% fully remote, 39% full-time in office (31% a year ago).
    Hybrid workers average 2.6 office days a week. Tuesday is the busiest day, Friday the quietest.
    Average commute 58 minutes a day, costing £11.
    29% say they would look for another job if ordered back full time. Only 4% have actually quit for that reason.
    Under-25s are the most likely to prefer the office.
    Remote workers were promoted less often (9% v 13%); the study cannot show that remote work is the cause.
    No difference in self-reported productivity.
    London has the highest hybrid share, 56%; the North East the lowest, 30%.
    Author Dr Farah Malik: "The office is creeping back rather than roaring back."
    Funded by Deskly, which sells booking software.
article: |
  # The slow return to the office

  Reports of the death of the office were premature. A new survey suggests that desks are filling up again.

  The Kessler Institute questioned 3,100 British office staff in February. It found that 39% are now in five days a week, up from 31% a year earlier. Hybrid working is still the most common pattern, at 44%. Just 17% never go in.

  "The office is creeping back rather than roaring back," said the report's author, Dr Farah Malik.

  ## The new week

  People who split their time spend 2.6 days at their desks on average. Tuesday is the peak and Friday is the lull. Geography matters as well. Some 56% of Londoners work this way, compared with 30% in the North East.

  It is easy to see why many resist. The typical commute eats 58 minutes and £11 a day. Almost three in ten say that a full-time mandate would send them job hunting. Only 4% have really resigned over one.

  ## Who gains?

  Surprisingly, the youngest workers are the keenest on the office. They may have a point. Remote staff were promoted less often, though the research cannot say why. Both groups rate their own productivity about the same.

  Treat the figures with some care. The sample was not random, and the work was paid for by Deskly, a seller of booking software. The argument is far from over.
slips:
  - ["direction", "the youngest workers are the keenest", "the oldest workers are the keenest"]
  - ["cause", "Remote staff were promoted less often, though the research cannot say why", "Working remotely causes staff to be promoted less often"]
  - ["figure", "questioned 3,100 British", "questioned 31,000 British"]
