sources:
  tests.md: |
    # E-bike tests, August

    4 commuter bikes, 300 km each, same 14 km route.

    | Bike | Price | Weight | Tested range | Charge time |
    |---|---|---|---|---|
    | Voss City | £1,899 | 21 kg | 74 km | 4 hours |
    | Lark Fold | £1,249 | 16 kg | 38 km | 3 hours |
    | Tundra Cargo | £3,450 | 34 kg | 61 km | 6 hours |
    | Aster One | £999 | 24 kg | 45 km | 5 hours |

    Voss: belt drive, hydraulic brakes, battery removable. Maker claims 100 km.
    Lark: folds in 20 seconds. Battery not removable. Small wheels harsh on cobbles.
    Tundra: carries 2 children or 80 kg. Made in Denmark. 5-year frame warranty.
    Aster: cable brakes, poor in the wet. No lights included. Motor noisy above 20 km/h.
article: |
  # Four commuter e-bikes, ridden hard

  An electric bike can turn the worst part of your day into the best. To find the right one, we rode four of them for 300 km each.

  | Bike | Price | Weight | Tested range |
  |---|---|---|---|
  | Voss City | £1,899 | 21 kg | 74 km |
  | Lark Fold | £1,249 | 16 kg | 38 km |
  | Tundra Cargo | £3,450 | 34 kg | 61 km |
  | Aster One | £999 | 24 kg | 45 km |

  ## Voss City

  This is the one we kept reaching for. The Voss City has a belt drive and hydraulic brakes, and it managed 74 km on a charge, although the maker claims 100 km. Charging takes four hours.

  ## Lark Fold

  Short of space? The Lark Fold collapses in 20 seconds and weighs just 16 kg. The battery is not removable, so you will need a socket near the door. Its small wheels are harsh on cobbles.

  ## Tundra Cargo

  Think of it as a second car. Made in Denmark, the Tundra Cargo carries two children or 80 kg of shopping, and the frame has a five-year warranty.

  ## Aster One

  At £999, the Aster One is tempting. But its cable brakes are poor in the wet, and no lights are included. Spend more if you can.
slips:
  - [cell, "| 34 kg | 61 km", "| 34 kg | 81 km"]
  - [cell, "| £1,249 | 16", "| £1,429 | 16"]
  - [misplaced, takes four hours, takes six hours]
  - [unit, in 20 seconds, in 20 minutes]
  - [negation, is not removable, is removable]
  - [name, Made in Denmark, Made in Sweden]
  - [figure, a five-year warranty, a ten-year warranty]
  - [negation, and no lights are included, and lights are included]
  - [word, has a belt drive, has a chain drive]
  - [figure, At £999, At £899]
