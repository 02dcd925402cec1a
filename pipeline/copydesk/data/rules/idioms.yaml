# Idioms that stand in for a plain word. People use them too, so they count only in numbers.

- id: worn-idiom
  category: voice
  points: 2
  weak: true
  pool: rhetoric
  filler: true
  why: A ready-made expression where a plain word or a figure would say more.
  fix: Say the literal thing.
  patterns:
    # News and markets.
    - skyrocket{s}|(sound|sounds|sounded|sounding) the alarm(?= (over|about|on))|(feel|feels|feeling|felt) the (pinch|squeeze|heat|strain)|(bear|bears|bearing|bore) the brunt|(hold|holds|holding) (its|their) (collective )?breath|(hang|hangs|hanging) in the balance|(bet|bets|betting) big|(go|goes|going|gone|went) all[- ]in|(make|makes|making|made) waves|(take|takes|taking|taken|took) {words}{word} by storm
    - name of the game|(a|powerful|strong) tailwind(?=[.,]| for)|(a )?mixed bag|silver lining|lion's share|a far cry from|(a )?drop in the (bucket|ocean)|(gather|gathers|gathering|picking up|gaining) steam|(a )?(tough|bitter) pill|at a fraction of the (cost|price)|(a )?win-win|no easy (task|feat|answers?)|easier said than done|light at the end of the tunnel|(turn|turns|turning|turned) the tide|up in the air(?=\.)|on the horizon(?=[.,])|(a )?lifeline for
    # Reviews.
    - (put|puts|putting) {words}{words}(through (its|their) paces|to the test)|so you don't have to|(everything|anything|whatever) (we|you|i) (threw|throw) at (it|them)|built like a tank|no-frills|no-nonsense|workhorse|bells and whistles|(holds?|held) (its|their) own|(made|make|makes) the cut|(keep|kept) reaching for|you get what you pay for|(head and shoulders|a cut) above|fits? the bill|(icing|cherry) on (the cake|top)|(wallet|budget)-friendly|(is|are|was) no slouch|(a )?(joy|dream|pleasure) to use|works? like a (charm|dream)
    # Advice.
    - (?<!\bin |\bon |with |\bby |was |ing )a breeze(?=[.,!]| to )|a piece of cake|second nature|before you know it|tried[- ]and[- ](true|tested)|set it and forget it|(falls?|clicks?) into place|(don't )?beat yourself up|^life happens|trial and error|(a )?recipe for (disaster|success)|(get|getting) the hang of|(is|are) your best bet|foolproof|(a )?world of difference|(slow and steady) wins|hit the ground running|^armed with (these|this|the|a)|(mix|switch|shake) things up|roll up your sleeves|(a )?(life|time)-?saver|learn(ed|t)? (\w+ )?the hard way|^on paper,
    - ^happy \w+ing!|(real|big|biggest|key) unlock|leaves? money on the table|wear(s|ing)? many hats|a seat at the table|(outside|out of) the box thinking|think(ing)? outside the box|the rubber meets the road|uncharted|north of(?= \$)
  suggest:
    skyrocket(s|ed|ing)?: soar\1
    sound(s|ed|ing)? the alarm: warn\1
    feeling the (?:pinch|squeeze|strain): struggling
    (bet|bets|betting) big: \1 heavily
    (gather|gathers|gathering|picking up|gaining) steam: \1 speed
    a far cry from: far from
    no easy (?:task|feat): hard
    at a fraction of the (?:cost|price): for much less
    lion's share: largest share
    puts ({words}{words}{word}) (?:through (?:its|their) paces|to the test): tests \1
    (?<=we |i )put ({words}{words}{word}) (?:through (?:its|their) paces|to the test): tested \1
    built like a tank: sturdy
    (?:no-frills|no-nonsense): plain
    bells and whistles: extras
    (?:wallet|budget)-friendly: cheap
    works like a (?:charm|dream): works well
    a (?:breeze|piece of cake): easy
    second nature: a habit
    before you know it: soon
    tried[- ]and[- ](?:true|tested): proven
    foolproof: reliable
    a world of difference: a big difference
    (?:real|big|biggest|key) unlock: main gain
    north of: over
  examples:
    match: [Tenants are feeling the pinch., We put six saws through their paces.]
    no_match: [The flag moved in a breeze., The guard sounded the alarm at six.]
    suggested:
      Rents have skyrocketed since 2020.: Rents have soared since 2020.
      The jig makes cutting mitres a breeze.: The jig makes cutting mitres easy.
