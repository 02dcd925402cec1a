sources:
  notes.txt: |
    Council education cttee, 22 Jan - my notes

    Vote 8-5 to close St Anne's Primary, Thornby, in July 2027. Needs full council sign-off in March.
    Roll 47, capacity 140. Was 112 in 2015.
    Cost per pupil £9,800 v county avg £5,300.
    Roof needs £600k.
    Pupils to Holt Lane Academy, 4.5 miles. Free bus for under-8s only.
    6 teaching jobs; redeployment offered, no compulsory redundancies expected.
    Rated Good at last inspection (2023).
    Petition 2,340 signatures.
    Cllr Dev Anand (cabinet, schools): "Nobody comes into politics to shut a school."
    Parent Gemma Lowe: "Take the school and the village goes with it." Says parents may seek judicial review.
    School founded 1868. Building owned by diocese, not council.
    Saving est. £310k/yr.
article: |
  # Village school faces closure after narrow vote

  A primary school that has served Thornby since 1868 is set to shut. Councillors on the education committee backed the closure of St Anne's by eight votes to five. The full council must still approve it in March.

  If it does, the gates will close in July 2027. Children would move to Holt Lane Academy, four and a half miles away. Only those under eight would get a free bus.

  ## The numbers

  The case for closure is stark. St Anne's has room for 140 children but teaches just 47. A decade or so ago it had 112. Each place now costs £9,800, compared with a county average of £5,300. On top of that, the roof needs £600,000 of work.

  Officials estimate the move would save £310,000 a year. The six teachers have been offered posts elsewhere.

  "Nobody comes into politics to shut a school," said Dev Anand, the cabinet member responsible.

  ## The fight goes on

  Families see it differently. They point out that inspectors rated the school good in 2023. A petition to save it drew 2,340 names.

  "Take the school and the village goes with it," said Gemma Lowe, a parent. She said that families may go to court.

  What happens to the building is unclear. It belongs to the diocese rather than the council. For now, lessons carry on as normal.
slips:
  - ["condition", "Only those under eight would get a free bus", "All of them would get a free bus"]
  - ["role", "belongs to the diocese rather than the council", "belongs to the council rather than the diocese"]
  - ["date", "close in July 2027", "close in July 2026"]
