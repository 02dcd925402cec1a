sources:
  notes.txt: |
    Test notes: Orla 5

    Price £549 (128GB), £629 (256GB). Orla 4 launched at £499.
    6.3in OLED, 120Hz, 1,800 nits peak. 187g.
    Battery 4,700mAh. Our video loop: 19h 40m (Orla 4: 16h). Charges 0-50% in 24 min. No charger in box. No wireless charging.
    Cameras: 50MP main, 12MP ultrawide. No telephoto. Night shots good, slow shutter. Video max 4K/30.
    IP67. Plastic back, aluminium frame.
    5 yrs OS updates, 7 yrs security.
    Gets warm in games after ~20 min.
    Speakers tinny.
    Battery user-replaceable w/ screwdriver, spare £39.
    On sale 14 Oct. Black, sage, coral (coral online only).
    Rival: Vantage S2 £599, better zoom, worse battery (15h).
article: |
  # Orla 5 review: the sensible choice

  Mid-range phones are rarely exciting. The Orla 5 does not try to change that, and is all the better for it.

  It goes on sale on 14 October at £549, which is £50 more than its predecessor. Doubling the storage takes the price to £629. You can have it in black or sage, or in coral if you order online.

  ## Design and screen

  The frame is aluminium and the back is plastic. At 187g it sits easily in the hand. The 6.3-inch OLED panel refreshes at 120Hz and peaks at 1,800 nits. An IP67 rating means rain is no worry. The speakers, sadly, sound thin.

  ## Battery

  This is the reason to buy it. It ran for 19 hours and 40 minutes in our video test, well ahead of last year's model. A flat battery reaches half full in 24 minutes. You will need your own plug, and there is no wireless charging.

  Better still, you can swap the cell yourself with a screwdriver. A spare costs £39.

  ## Cameras

  The 50MP main camera takes fine pictures, even after dark. It is joined by a 12MP ultrawide, but no telephoto. Video tops out at 4K and 30 frames a second.

  ## Verdict

  Gamers should look elsewhere, since it warms up after about 20 minutes. The £599 Vantage S2 zooms better but runs out of power sooner. With five years of system updates and seven of security fixes, the Orla should outlast most contracts. That is worth a lot.
slips:
  - ["swap", "The frame is aluminium and the back is plastic", "The frame is plastic and the back is aluminium"]
  - ["unit", "half full in 24 minutes", "half full in 24 seconds"]
  - ["figure", "A spare costs £39", "A spare costs £29"]
