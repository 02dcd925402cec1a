sources:
  notes.txt: |
    County Cup final, Sat 9 May, Fairfield Park. Att: 8,412 (record).
    Oakham Town beat Selby Athletic 3-2 after extra time.
    Selby led 2-0 at half-time, both goals by Marcus Bell.
    Oakham goals: Jonas Weber (58 min), Kofi Mensah (89 min, header), Liam Foy (penalty, 117 min).
    Selby captain Dan Hurst sent off in the 71st minute.
    Oakham's first cup since 1994. Prize money £25,000, to go on new floodlights.
    Foy is 19, joined from Brampton in January. Did not start the game.
    Keeper Sam Ellis hurt his shoulder, might miss the start of next season.

    Oakham manager Carla Reyes: "At half-time I told them to stop being so polite."
    Selby manager Neil Cobb: "The red card changed everything, but I won't blame the referee."
article: |
  # Oakham come from behind to win County Cup

  Some finals are cagey. This was not one of them. Oakham Town beat Selby Athletic 3-2 after extra time on Saturday to lift their first cup since 1994, in front of a record crowd of 8,412 at Fairfield Park.

  It had looked so different at the break. Marcus Bell scored both goals as Selby went 2-0 up.

  "At half-time I told them to stop being so polite," said Oakham manager Carla Reyes.

  They listened. Jonas Weber pulled one back, Selby captain Dan Hurst was sent off in the 71st minute, and Kofi Mensah levelled with a header. Liam Foy settled it with a penalty. Foy, 19, joined from Brampton in January and did not start the game.

  "The red card changed everything," Neil Cobb said afterwards.

  The £25,000 prize will go on new floodlights. The only cloud is goalkeeper Sam Ellis, who hurt his shoulder and might miss the start of next season.
slips:
  - [roles, Oakham Town beat Selby Athletic, Selby Athletic beat Oakham Town]
  - [date, since 1994, since 1984]
  - [figure, "of 8,412", "of 8,142"]
  - [name, Marcus Bell scored, Dan Hurst scored]
  - [figure, the 71st minute, the 61st minute]
  - [name, from Brampton, from Carlisle]
  - [speaker, Neil Cobb said, Carla Reyes said]
  - [word, hurt his shoulder, hurt his knee]
  - [hedge, and might miss, and will miss]
  - [invention, new floodlights., new floodlights and a youth academy in Spain.]
