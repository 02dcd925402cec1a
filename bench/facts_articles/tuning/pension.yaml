sources:
  notes.txt: |
    Guidance summary: Workplace Saver scheme

    Employees aged 22 to 66 earning over £10,000 a year are enrolled automatically. Younger staff may ask to join.
    Minimum contribution is 8% of qualifying pay: 5% from the employee and 3% from the employer.
    You can opt out within one month for a full refund. After that, money stays invested until age 57.
    Employers must re-enrol those who opted out every three years.
    The annual charge is capped at 0.75%.
    Up to 25% can be taken tax-free. The remainder is taxed as income.
    The self-employed are not covered.
    Transfers between providers are free and usually take six weeks.
    About 11 million people have been enrolled since 2012. Around 9% opt out.
    Pots under £1,000 may be merged automatically from 2030, subject to legislation.
    Investments can fall in value and are not guaranteed.
article: |
  # Your workplace pension, explained

  Few of us enjoy thinking about retirement. Happily, the system is built for people who would rather not.

  ## Who is in?

  If you are between 22 and 66 and earn more than £10,000 a year, your employer signs you up. Younger workers can ask to be included. The self-employed have to make their own arrangements. Some 11 million people have joined this way since 2012.

  ## What goes in?

  At least 8% of your qualifying pay. You put in 5% and your employer adds 3%. Think of that as a pay rise you collect later. Fees cannot exceed 0.75% a year.

  Remember that the money is invested. Its value can go down as well as up.

  ## Can I leave?

  Yes, and about 9% of people do. Quit within a month and you get everything back. Leave it longer and the cash is locked away until you are 57. Either way, your employer has to put you back in every three years.

  ## What if I change jobs?

  Moving a pot costs nothing and tends to take six weeks. Small pots of less than £1,000 may be combined automatically from 2030, if the law is passed.

  ## And at the end?

  You can take up to a quarter free of tax. The rest is taxed like wages. The sooner you start, the less it hurts.
slips:
  - ["swap", "You put in 5% and your employer adds 3%", "You put in 3% and your employer adds 5%"]
  - ["hedge", "may be combined automatically from 2030, if the law is passed", "will be combined automatically from 2030"]
  - ["figure", "until you are 57", "until you are 55"]
