sources:
  notes.txt: |
    Dentist shortage piece

    Healthwatch rang all 58 practices in the county in Nov. Only 4 taking new adult NHS patients. 17 take children.
    Waiting list at Fore St practice: 3,200 names
    County lost 46 dentists since 2020 (NHS board figs)
    A&E visits for toothache: 1,870 last yr, vs 1,240 in 2021
    Private check-up averages £65. NHS band 1 is £27.40

    Board offering £20k bonus to dentists who move here + stay 3 yrs. 6 have signed up.
    Mobile clinic starts Feb, Tuesdays only, Market Sq. No appointment needed. Does not do crowns or dentures.

    Gail Hurst, 62, Penmoor - drives 90 miles each way to old dentist. "I take a flask and make a day of it."
    Dr Sanjay Rao, local dental committee: "The contract pays the same for one filling as for ten."
article: |
  # Four dentists in 58 will see you now

  Finding an NHS dentist in the county takes patience and a good phone contract. When Healthwatch called all 58 practices in November, only four were accepting new adult patients. Children fared better, with 17 willing to take them.

  One practice, in Fore Street, has 3,200 people on its waiting list. The county has lost 46 dentists since 2020, according to the NHS board.

  Some patients give up and go to hospital. There were 1,870 visits to A&E for toothache last year, compared with 1,240 in 2021. Others pay, and a private check-up costs £65 on average.

  Gail Hurst, 62, of Penmoor, travels 90 miles each way instead. "I take a flask and make a day of it," she said.

  ## What is being done

  Dentists blame the way they are paid. "The contract pays the same for one filling as for ten," said Dr Sanjay Rao of the local dental committee.

  The board is offering £20,000 to any who move to the county and stay for three years. Six have accepted.

  A mobile clinic will park in Market Square on Tuesdays from February. You can simply turn up. It will not fit crowns or dentures.
slips:
  - [figure, has lost 46 dentists, has lost 64 dentists]
  - [negation, It will not fit crowns or dentures, It will also fit crowns and dentures]
  - [speaker, said Dr Sanjay Rao of the local dental committee, said Gail Hurst]
