sources:
  notes.txt: |
    Redcliff Crown Court, Friday 12 June. Sentencing, R v Maddox.

    Graham Maddox, 58, of Orchard Way, Linton. Former treasurer of Linton Hospice Friends.
    Pleaded guilty in April to two counts of fraud. Cleared of money laundering.
    Took £214,000 between 2017 and 2023, in 163 transfers. Spent mostly on online gambling.
    Has repaid £35,000.
    Jailed for 4 years 2 months by Judge Helen Marsh. Banned from being a trustee for 10 years.
    Fraud spotted by volunteer Anita Shah when a cheque bounced.
    Wife was not charged. Police believe he may also have taken cash from collection tins.
    Charity had to cancel a planned children's wing. Donations have fallen by 30% since arrest.

    Judge: "You stole from the dying, and you did it month after month."
    Defence barrister Owen Price said Maddox was "deeply ashamed" and had sought treatment.
    Hospice chair Lydia Crane outside court: "We trusted him completely. That is what hurts."
article: |
  # Hospice treasurer jailed for £214,000 fraud

  A charity treasurer who stole £214,000 from a hospice has been jailed. Graham Maddox, 58, of Linton, was sentenced at Redcliff Crown Court on Friday.

  He pleaded guilty in April to two counts of fraud, and was cleared of money laundering. The money left the account in 163 transfers between 2017 and 2023, and most of it went on online gambling. He has repaid £35,000.

  "You stole from the dying, and you did it month after month," Judge Helen Marsh told him. She also banned him from being a trustee for 10 years.

  It took a small thing to undo him. Anita Shah, a volunteer, spotted the fraud when a cheque bounced. Police believe he may also have taken cash from collection tins. His wife was not charged.

  The damage goes beyond the balance sheet. Donations have dropped by 30% since the arrest, and the charity has cancelled a planned children's wing.

  "We trusted him completely," said Lydia Crane, who chairs the hospice. "That is what hurts."
slips:
  - [figure, "Maddox, 58,", "Maddox, 53,"]
  - [date, guilty in April, guilty in February]
  - [direction, was cleared of, was convicted of]
  - [figure, "repaid £35,000", "repaid £53,000"]
  - [hedge, Police believe he may also have taken, He also took]
  - [negation, was not charged, was charged]
  - [name, "Anita Shah, a", "Lydia Crane, a"]
  - [quotation, stole from the dying, stole from the sick]
  - [speaker, said Lydia Crane, said Anita Shah]
  - [direction, have dropped by, have grown by]
