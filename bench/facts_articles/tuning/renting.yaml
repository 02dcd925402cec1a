sources:
  survey.txt: |
    Hearth Institute, Renting in 2026 (published 4 February)

    We surveyed 5,200 private tenants in England and Wales in November. The average rent was £1,085 a month, 7% more than a year before. Rents rose fastest in the North West, by 11%, and slowest in London, by 3%.

    Tenants spend 34% of their income on rent on average. Among tenants under 30, 52% have borrowed money to pay rent. Some 28% reported damp or mould. Most tenants who complained said that repairs took longer than a month.

    We estimate that as many as 90,000 households could face eviction this year. We found no evidence that landlords are leaving the market in large numbers.

    "Renters have run out of things to cut," said Naomi Feld, the institute's director.
  landlords.txt: |
    Statement from the Property Owners' League, 5 February

    Mortgage costs for our members have risen 45% since 2022. One in five members plans to sell a property within two years. The League represents 38,000 landlords.

    Its chairman, Victor Hale, said: "Blaming landlords will not build a single home."
article: |
  # Rents up 7% as tenants run out of room

  The squeeze on renters is getting tighter. The average private rent has reached £1,085 a month, up 7% in a year, according to the Hearth Institute, which surveyed 5,200 tenants in England and Wales.

  The old geography no longer holds. Rents rose fastest in the North West, at 11%, while London saw growth of only 3%.

  On average, rent now swallows 34% of income. The young have it worst: among tenants under 30, 52% have borrowed to pay it. Quality is a problem too, with 28% reporting damp or mould.

  The institute estimates that as many as 90,000 households could face eviction this year. "Renters have run out of things to cut," said its director, Naomi Feld.

  ## The other side

  Landlords have troubles of their own. The Property Owners' League, which represents 38,000 of them, says mortgage costs have risen 45% since 2022. "Blaming landlords will not build a single home," said Victor Hale, its chairman.

  Talk of an exodus looks premature, however. The institute found no evidence that landlords are leaving the market in large numbers.

  Something has to give. The question is what, and who pays when it does.
slips:
  - [figure, "reached £1,085", "reached £1,850"]
  - [name, in England and Wales, in England and Scotland]
  - [direction, fastest in the North West, fastest in the South West]
  - [scope, "among tenants under 30, 52% have", 52% of all tenants have]
  - [misplaced, with 28% reporting, with 34% reporting]
  - [hedge, "as many as 90,000 households could face", "90,000 households will face"]
  - [date, since 2022, since 2020]
  - [negation, found no evidence, found evidence]
  - [headline, Rents up 7%, Rents up 17%]
  - [invention, has to give., "has to give. Ministers have promised a £400 million rent relief fund."]
