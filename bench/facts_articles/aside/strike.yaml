sources:
  union.txt: |
    Statement from the General Workers' Union

    Refuse workers in Halsby have voted to strike. Of the 212 members balloted, 84% voted in favour, on a turnout of 76%. The strike will begin on Monday 9 February and last for two weeks.

    Members rejected an offer of 3.5%. They are seeking 8%. A loader earns £24,300 a year, which the union says is £2,000 less than in neighbouring Denton.

    Regional officer Carla Boyd said: "Our members kept this town clean through a pandemic."
  council.txt: |
    Halsby Council: advice to residents

    Black bins will be collected fortnightly during the strike. Recycling and garden waste will not be collected. Clinical waste is unaffected.

    The tip at Moor Lane will stay open until 8pm. Three temporary drop-off points may be opened if the dispute continues.

    Meeting the claim would cost £1.1 million a year. Council leader Martin Eze said: "We cannot pay with money that we do not have."

    Talks at the conciliation service Acas resume on Thursday.
article: |
  # Halsby bin crews to walk out

  Halsby faces a fortnight of overflowing bins. Refuse workers will strike from Monday 9 February after turning down a pay rise of 3.5%.

  The General Workers' Union balloted 212 members, and 84% of those who voted backed the action. It wants 8%. A loader is paid £24,300, and the union says that crews in Denton get £2,000 more.

  "Our members kept this town clean through a pandemic," said regional officer Carla Boyd.

  The council puts the cost of the claim at £1.1 million a year. "We cannot pay with money that we do not have," said its leader, Martin Eze.

  ## What happens to your rubbish

  Black bins will be emptied every two weeks. Recycling and garden waste will be left where they are. Clinical waste collections carry on as normal.

  If you have a car, the Moor Lane tip will be open until 8pm. The council may open three temporary drop-off points.

  There is still time for a deal. The two sides meet again at Acas on Thursday.
slips:
  - [figure, at £1.1 million a year, at £3 million a year]
  - [hedge, The council may open three, The council will open three]
  - [date, at Acas on Thursday, at Acas on Friday]
