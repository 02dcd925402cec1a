sources:
  notes.txt: |
    Skerra trip notes

    Ferry from Port Ellin, 1h 50. Daily May-Sept, 3x week in winter. £16 return foot passenger. No visitor cars.
    Pop. 130. One shop (shuts 4pm), no ATM, cards accepted.
    Bike hire £12/day at pier. Island 7 miles long.
    Puffins on west cliffs late April to early Aug. approx 9,000 pairs.
    Abbey ruin 12th century, free.
    Seal Cave - only with guide, tides dangerous.
    Stay: Skerra Hotel 9 rooms from £135 B&B; hostel £28; wild camping allowed except on the golf course.
    Eat: Creel Shed, langoustines, no bookings, closed Weds.
    Phone signal only near pier.
    Highest pt Ben Arra 394m, 2 hrs up and down.
    Dogs on leads April-July.
    Community bought island 2002 for £1.5m.
article: |
  # A weekend on Skerra

  Some places make you slow down. Skerra gives you no choice, because visitors cannot bring a car.

  ## Getting there

  The boat from Port Ellin takes just under two hours. It sails every day from May to September, and three times a week in winter. Foot passengers pay £16 for a return. Bikes can be hired at the pier for £12 a day, and the island is only seven miles from end to end.

  ## What to see

  Most people come for the puffins. Around 9,000 pairs nest on the western cliffs between late April and early August. Bring binoculars and a flask.

  The ruined abbey dates from the 12th century and costs nothing to visit. Ben Arra, at 394 metres, is a two-hour round trip. Seal Cave is spectacular, but you must go with a guide because of the tides. Keep dogs on a lead from April to July.

  ## Eating and sleeping

  The hotel has nine rooms, starting at £135 with breakfast. A hostel bed is £28. You can pitch a tent anywhere but the golf course.

  For dinner, try the langoustines at the Creel Shed. It does not take bookings and is shut on Wednesdays.

  ## Good to know

  The 130 residents have owned the island since 2002. There is one shop, which closes at 4pm, and no cash machine. Your phone will work only near the pier. You may find you do not miss it.
slips:
  - ["condition", "but you must go with a guide because of the tides", "and you can wander in on your own whenever you like"]
  - ["word", "on the western cliffs", "on the eastern cliffs"]
  - ["invented", "Bring binoculars and a flask.", "Sea eagles were reintroduced there in 2011."]
