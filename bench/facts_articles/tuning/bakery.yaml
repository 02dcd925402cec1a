sources:
  notes.txt: |
    Interview w/ Noor Haddad, owner, Crumb & Co (Thurs)

    - opened 2016 in old launderette on Mill St. Was a pharmacist for 11 yrs before
    - start-up: £18k savings + £12k loan from her brother Sami
    - now 3 shops, 41 staff. 4th planned for Leith, lease not signed
    - 2,200 loaves a day. Bestseller is cardamom bun (£3.40), not the sourdough
    - flour from Gilchrist Mill, 20 miles away. Price up 35% since 2021
    - bakers start 3am. 4-day week since 2023; staff turnover halved
    - turnover £1.9m, "tiny" profit
    - leftovers go to Eastside food bank
    - closed Sun + Mon
    - refused supermarket deal in 2022
    - "I would rather sell out by noon than bake for the bin."
    - head baker Piotr Zielinski (there since day 1): "She still checks every tray."
article: |
  # The pharmacist who swapped pills for pastry

  The queue on Mill Street forms early. By eight it stretches past the bus stop, and nobody seems to mind.

  Noor Haddad opened Crumb & Co in a former launderette in 2016. She had spent 11 years as a pharmacist. The money came from £18,000 of savings and a £12,000 loan from her brother. It was, by any measure, a gamble.

  ## From one oven to three shops

  It paid off. Today the business has three branches and employs 41 people. A fourth is planned for Leith, though the lease is still unsigned. Together the shops turn out 2,200 loaves daily.

  Yet bread is not the star. The cardamom bun, at £3.40, outsells everything else. Regulars know to come early.

  "I would rather sell out by noon than bake for the bin," Haddad says. Whatever is left goes to a local food bank.

  ## The hard part

  Success has not made her rich. Turnover is £1.9 million, but she describes the profit as "tiny". Flour, which comes from a mill 20 miles away, costs 35% more than it did in 2021.

  The hours are punishing too. Shifts begin at 3am. In 2023 she moved everyone to a four-day week, and staff turnover fell by half. The shops stay shut on Sundays and Mondays.

  She has had chances to grow faster. A supermarket came calling in 2022, and she turned it down. Control matters more to her than scale.

  "She still checks every tray," says head baker Piotr Zielinski, who has been there from the start. Some habits from the dispensary die hard.
slips:
  - ["word", "11 years as a pharmacist", "11 years as a solicitor"]
  - ["direction", "she turned it down", "she signed the deal"]
  - ["date", "Sundays and Mondays", "Sundays and Tuesdays"]
