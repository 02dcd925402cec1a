sources:
  briefing.txt: |
    Kingsmere Hospital Trust, board papers, 21 May

    The new surgical centre at Kingsmere General will open on 2 November. It has six operating theatres and 48 beds, and cost £57 million, which is £9 million over budget. The builder was Garrick Construction.

    The waiting list for planned surgery stands at 21,400, down from 24,900 a year ago. The longest waits are in orthopaedics, where 1,130 patients have waited more than a year. The centre is expected to carry out up to 7,000 operations a year. It will not take emergency cases.

    The trust has recruited 85 of the 120 nurses it needs, 30 of them from the Philippines. Parking charges for staff will rise by 15% in January. The day unit at Holloway Cross will close when the centre opens.

    Chief executive Marian Osei said: "For the first time, a bad winter will not mean a cancelled hip."

    Tom Garvey, regional officer of the nurses' union, said: "Theatres do not run themselves, and we are still thirty-five nurses short."
article: |
  # Kingsmere's £57m surgical centre to open in November

  For anyone who has spent a year waiting for a new hip, the date to circle is 2 November. That is when Kingsmere General opens its surgical centre, with six operating theatres and 48 beds.

  The building, put up by Garrick Construction, cost £57 million, £9 million more than budgeted. It is expected to handle up to 7,000 operations a year and will not take emergency cases. That separation is the whole point.

  "For the first time, a bad winter will not mean a cancelled hip," said Marian Osei, the trust's chief executive.

  ## The queue

  The waiting list has dropped from 24,900 to 21,400 in a year. Progress is uneven, though. In orthopaedics, 1,130 patients have been waiting more than a year.

  ## The staff

  Bricks are the easy part. The trust has hired 85 of the 120 nurses it needs, including 30 from the Philippines. "Theatres do not run themselves," warned Tom Garvey of the nurses' union.

  Morale may not be helped by staff parking charges, which will go up 15% in January. And the day unit at Holloway Cross will close once the centre opens, leaving some patients with a longer journey.
slips:
  - [figure, and 48 beds, and 84 beds]
  - [date, is 2 November, is 12 November]
  - [name, by Garrick Construction, by Halden Construction]
  - [hedge, "is expected to handle up to 7,000", "handles 7,000"]
  - [negation, will not take emergency, will take emergency]
  - [speaker, "said Marian Osei, the trust's chief executive", said Tom Garvey]
  - [direction, go up 15%, go down 15%]
  - [word, In orthopaedics, In cardiology]
  - [misplaced, hired 85 of, hired 30 of]
  - [name, from the Philippines, from India]
