sources:
  release.txt: |
    Tarnby Airport: annual traffic statement

    Tarnby Airport handled 4.6 million passengers last year, an increase of 9% on the year before. The total remains below the record of 5.1 million set in 2019. Cargo fell by 12% to 18,300 tonnes after Norfreight moved its hub to Calder.

    Malaga was the most popular destination, ahead of Dublin and Amsterdam. Seven new routes opened, including the airport's first service to Canada. On average, 71% of flights left on time.

    The airport has applied to extend its runway by 350 metres. The work could create up to 900 jobs. A decision is expected in September. Night flights would remain banned between 11.30pm and 6am.

    "We are running out of room on summer mornings," said Helen Marsh, the chief executive.

    The drop-off charge will rise from £5 to £7 on 1 March. Blue badge holders are exempt.
  call.txt: |
    Call w/ Owen Tripp, Quiet Skies group
    2,100 objections lodged so far
    Says noise complaints doubled - airport disputes this
    "They count the jobs and never the lost sleep."
article: |
  # Tarnby Airport wants a longer runway

  Anyone who flew from Tarnby last August will not be surprised to hear that it is busy. The airport handled 4.6 million passengers last year, 9% more than the year before. That is still short of its 2019 record.

  More people flew to Malaga than anywhere else. Among seven new routes was a first link with Canada. Punctuality was less impressive, with 71% of flights leaving on time.

  Freight went the other way. Volumes dropped 12% after Norfreight took its hub to Calder.

  ## The runway

  The owners have asked for permission to add 350 metres to the runway. They say the project could bring up to 900 jobs. "We are running out of room on summer mornings," said chief executive Helen Marsh.

  The ban on night flights would stay. Councillors are expected to decide in September.

  Not everyone is convinced. Some 2,100 objections have been lodged. "They count the jobs and never the lost sleep," said Owen Tripp of the campaign group Quiet Skies.

  ## Paying at the kerb

  Drivers will notice a change sooner. From 1 March, dropping someone off will cost £7. Holders of a blue badge will not have to pay.
slips:
  - [figure, add 350 metres, add 500 metres]
  - [direction, Volumes dropped 12%, Volumes grew 12%]
  - [name, flew to Malaga, flew to Alicante]
