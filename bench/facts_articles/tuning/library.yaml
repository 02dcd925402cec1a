sources:
  notes.txt: |
    Council meeting, Tues 3 March. Thornbury Borough Council, Eastgate library.

    - Councillors voted 19-12 to refurbish Eastgate library rather than close it.
    - Cost: £3.85m. £2.1m from the Arts Council, rest borrowed over 25 years.
    - Library shuts 6 April for 14 months. Temporary branch in the old post office on Cross Street, open 4 days a week.
    - Visits down 17% since 2019, to 96,000 last year. Children's loans up 8%.
    - New: lift, 40 study desks, recording studio. No cafe (dropped to save £180,000).
    - Roof survey found asbestos. Removal could add up to £250,000.
    - 11 staff, all keep their jobs.
    - Petition had 4,312 signatures, organised by retired teacher Moira Kendall.

    Cllr Dev Anand (cabinet member for culture): "A town that closes its library is telling its children to go elsewhere."
    Cllr Ruth Pollard (opposition leader, voted against): "We are borrowing for a building that fewer people use every year."
    Kendall, afterwards: "I cried a bit. Then I went home and renewed my books."
article: |
  # Eastgate library saved in £3.85 million refit

  Eastgate library will be refurbished rather than closed, after Thornbury councillors voted 19-12 on Tuesday to back the plan. It is a rare piece of good news for a high street that has had little of it.

  The work will cost £3.85 million. The Arts Council is providing £2.1 million, and the council will borrow the rest over 25 years.

  "A town that closes its library is telling its children to go elsewhere," said Dev Anand, the cabinet member for culture.

  ## What changes

  The building shuts on 6 April for 14 months. In the meantime, readers can use a temporary branch in the old post office on Cross Street, which will open four days a week. All 11 staff will keep their jobs.

  When the doors reopen, visitors will find a lift, 40 study desks and a recording studio. There will be no cafe. One risk remains: a survey found asbestos in the roof, and removing it could add up to £250,000.

  ## Not everyone agrees

  Visits have fallen 17% since 2019, to 96,000 last year, although children's loans are up 8%. For the opposition, that is the heart of the matter.

  "We are borrowing for a building that fewer people use every year," Ruth Pollard said.

  Campaigners see it differently. Moira Kendall, a retired teacher, organised a petition that drew 4,312 signatures. "I cried a bit," she said. "Then I went home and renewed my books."

  Whether the gamble pays off will depend on who walks through those doors next summer.
slips:
  - [figure, providing £2.1 million, providing £1.2 million]
  - [direction, Visits have fallen, Visits have risen]
  - [negation, will be no cafe, will be a cafe]
  - [hedge, "could add up to £250,000", "will add £250,000"]
  - [speaker, Ruth Pollard said, Dev Anand said]
  - [name, on Cross Street, on Castle Street]
  - [unit, for 14 months, for 14 weeks]
  - [date, on Tuesday, on Thursday]
  - [word, a retired teacher, a retired nurse]
  - [headline, in £3.85 million refit, in £5.85 million refit]
