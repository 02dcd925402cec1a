# Model-written and model-labelled. In each house, {braces} hold wording of the one kind that its
# editors like, and [brackets] hold flaws of other kinds. No liked wording is in two articles.
scenic praise:
  decided:
    - |
      The 8.10 bus from Oban reaches Kilmory in fifty minutes and stops outside the post office. From the car park a gravel path climbs to the old signal station, where {breathtaking views await in every direction}. [It is important to note that] the path floods after rain, so wear boots. The tearoom opens at ten and takes cash only. The last bus back leaves at 5.40.
    - |
      Sella has one hotel, two bars and a bakery that sells out by nine. The lake below the village is {a shimmering jewel of impossible beauty}. You can hire a rowing boat from the hut by the weir for eight euros an hour. Swimming is allowed on the north shore. [In conclusion, there is something for everyone.]
    - |
      The coast road was resurfaced last spring and is wide enough for two cars as far as the quarry. Beyond it, {majestic cliffs plunge into a dazzling turquoise sea}. Park at the chapel and walk the last mile. [This isn't just a drive, it's a journey.] There is no petrol after Dunmore, so fill up there.
    - |
      The cable car runs every twenty minutes from June to September. At the top, {the sunset is simply spellbinding}. The refuge has thirty bunks and serves soup until eight. Book by phone, because the warden does not read email. [Needless to say, planning ahead plays a crucial role in any trip.]
  new:
    - |
      The ferry to Inishmeel sails twice a day and carries no cars. The island is three miles long, with {gloriously golden sands that take your breath away}. [It goes without saying that] the shop shuts at noon on Saturday. Bicycles can be hired at the pier. [Whether you are a seasoned traveller or a curious beginner, the possibilities are endless.] The crossing takes forty minutes.
    - |
      Trains for Valdorra leave from platform two. The line follows the river through {an achingly gorgeous valley of emerald meadows}. Sit on the left going up. [The railway stands as a testament to the enduring power of human ingenuity.] A return costs twelve euros. [At the end of the day, it is what it is.] The station cafe is closed on Mondays.
    - |
      The falls are a twenty-minute walk from the forestry gate. They are {a truly awe-inspiring spectacle of thundering, crystalline water}. Dogs must be kept on a lead. [The trust is leveraging synergies with key stakeholders to optimise the visitor journey.] There are toilets at the gate but none on the trail. [Let's dive into the details.] Parking is three pounds.
    - |
      Marrow Down is the highest point in the county, and the bridleway to it starts behind the church. {The panorama from the summit is nothing short of heavenly.} [It could perhaps be argued that the climb may possibly be somewhat steep.] The pub in the village serves lunch until two. [So lace up your boots and embrace the adventure of a lifetime!]
questions that the writer answers:
  decided:
    - |
      The council spent four months choosing a new bin lorry. It arrived in March, painted green. {The catch? It is too wide for Mill Lane.} Residents there now carry their bags to the corner. [It is worth mentioning that] the old lorry was sold in February.
    - |
      I switched my broadband in May to save six pounds a month. The engineer came twice and drilled one hole. {The result? Three weeks with no connection.} I worked from the library, which has better chairs. [In today's fast-paced digital world, connectivity is more important than ever.]
    - |
      Our allotment society has ninety plots and a waiting list of two hundred. A third of the plots grow nothing but dock. {Why? Because nobody likes to evict a neighbour.} The committee meets again in June. [Only time will tell what the future holds.]
    - |
      My father kept every receipt from 1971 onwards in shoeboxes. We found them when we cleared the loft. {And the best part? He had annotated them.} Most of the notes complain about the price of paint. [They weave a rich tapestry of memories.]
  new:
    - |
      The school replaced its paper register with an app in September. Teachers now take attendance on their phones. {The problem? There is no signal in the science block.} [It should be noted that] the office still prints a copy each morning. [The move underscores a pivotal shift in the ever-evolving landscape of education.]
    - |
      I have tried four ways of keeping squirrels off the bird feeder, including chilli and a greased pole. {What finally worked? Moving it two yards from the fence.} The finches came back within a week. [This isn't merely about birds; it's about the very essence of harmony.] The pole is now holding up beans. [In summary, the key takeaway is clear.]
    - |
      The station car park raised its price to nine pounds in January. It now stands half empty, and the streets around it are full by seven. {Who could have seen that coming? Everyone who lives there.} [The operator remains committed to delivering best-in-class parking solutions going forward.] A residents' permit scheme starts in May. [Let's unpack what that means.]
    - |
      My bank closed its branch here and opened a desk in the library on Thursdays. I went last week with a cheque. {The verdict? Quicker than the branch ever was.} [It could perhaps be said that the queue was arguably somewhat shorter.] The clerk also renewed my book. [Truly, it was a game-changer that took things to the next level.]
a denial that sets up the point:
  decided:
    - |
      The bakery on Cross Street has opened at five every morning since 1962. Mrs Adeyemi took it over from her uncle and kept his ovens. {It's not just a shop, it's the town's alarm clock.} A large loaf costs three pounds. [It is important to note that] it shuts on Wednesdays.
    - |
      The running club meets by the bandstand on Tuesdays, whatever the weather. About forty people come, and the slowest group walks the hills. {This isn't about fitness. It's about showing up.} New members pay nothing for a month. [In conclusion, there is something for everyone.]
    - |
      The repair cafe mended 212 things last year, most of them lamps and toasters. Volunteers bring their own tools. {They aren't merely fixing appliances; they're fixing a habit.} The next session is on 4 May. [Only time will tell what the future holds.]
    - |
      Our library lends drills, tents and a wallpaper steamer as well as books. A card is free to anyone in the borough. {It is not a building but a promise.} Loans last two weeks. [The scheme leverages synergies with key stakeholders.]
  new:
    - |
      The lido reopened in June after nine years behind hoardings. The water is unheated and a swim costs four pounds. {This is no mere pool. It is a village square with a deep end.} [It goes without saying that] children must come with an adult. [So grab your towel and embrace the adventure of a lifetime!]
    - |
      The choir rehearses in the bus depot canteen, because the echo is good. Nobody has to audition or read music. {The point isn't the singing, it's the breathing together.} [The group stands as a testament to the enduring power of the human spirit.] The next concert is on 12 July. [Let's dive into the details.]
    - |
      Mr Pell has driven the mobile library round eleven villages for twenty years. He knows which readers have stopped coming to the door. {He doesn't just deliver books; he delivers company.} [In today's fast-paced digital world, connection matters more than ever.] The van is due to be replaced in 2029. [At the end of the day, it is what it is.]
    - |
      The orchard was planted on the old gasworks site in 2015 and has sixty trees. Anyone may pick the fruit. {It's less a garden than a quiet act of defiance.} [It could perhaps be argued that the pears may possibly be somewhat hard.] Pruning day is the first Sunday in February. [The project underscores a pivotal shift in the ever-evolving urban landscape.]
