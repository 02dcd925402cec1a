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

- id: stock-saying
  category: voice
  points: 2.5
  weak: true
  pool: rhetoric
  filler: true
  why: A saying that stands in for a judgement of this case.
  fix: Say what is so here, and how you know.
  patterns:
    # Proverbs.
    - the devil is in the details?|rome wasn't built|(genie|cat) is out of the|proof is in the pudding|no free lunch|old habits die hard
    - (prevention|an ounce of prevention) is|knowledge is power|time is money|actions speak louder|the sooner,? the better|better late than never
    - something('s| has) (got )?to give|rising tide lifts|calm before the storm|two sides of the same coin|blessing (in disguise|and a curse)
    - miss{s} the forest for|cart before the horse|eggs in one basket|pour from an empty cup|drinking from a fire ?hose|needle in a haystack
    - tip of the iceberg|scratch{s} the surface|scratches the surface|(easier|harder|faster) than ever|no matter how (big or )?small
    # Ease and trouble.
    - (smooth|plain) sailing|(bumpy|rocky|wild) (ride|road)|bumps? in the road|(a )?walk in the park|sunshine and (rainbows|roses)|(a )?tall order
    - wreak{s} havoc|(take|takes|taking|took|taken) (a|its|their) (\w+ )?toll|(a )?vicious (cycle|circle)|spiral(s|l?ed|l?ing)? out of control
    - (slip|fall)(s|ping|ing)? through the cracks|(a )?ticking time bomb|death by a thousand|house of cards|(a )?race (against time|to the bottom)
    - (fuel|salt) (to the fire|in the wound)|(a )?band-aid (solution|fix|on)|(back to|from) square one|(a )?losing battle|(a )?moving target|whack-a-mole
    - (come|comes|coming|came) back to (bite|haunt)|(rear|rears|reared) its (ugly )?head|(down )?(a|the) rabbit hole|(common|usual|biggest|real|main) culprits?
    # Markets and politics.
    - (send|sends|sending) mixed (signals|messages)|(?<=buyers |investors |lenders |money )(remain|stay|sit)(s|ting|ing|ed)? on the sidelines|waiting game|wait-and-see|(a )?sigh of relief
    - (mood|tide|ground|winds?|landscape|tables|calculus) (is|are|has|have|may be) (\w+ )?(shift|turn)(ing|ed)|(battle|fault) lines are
    - (bracing|gear{s} up) for(?= )|scrambl{e} to|(ramp|ramps|ramping) up|(?<=race |competition |debate |market )(is heating|heats) up|(a )?gold rush|(an? |ai )arms race
    - (make|makes|making) ends meet|(tighten|tightening) (their|its|your) belts?|(pay|paying|paid) the price|(foot|footing) the bill|(left|leaves?) in (limbo|the lurch|the dark)
    - (rais{e}) (eyebrows|the stakes|red flags)|(in|into) the spotlight|(a )?lightning rod|(a )?flashpoint|(at|reach\w* a) (breaking|boiling) point|(a )?hard-won
    - (uncertain|turbulent|challenging|unprecedented|trying) times|(new lease (of|on) life)|(turn|turns|turning|turned) the page on|(?<=efforts |strategy |work )(is |are )?(bears?|bearing) fruit
    # Reviews.
    - (a )?dime a dozen|right out of the (box|gate)|leaves? (a lot|much|something|little) to be desired|deal-?breakers?|hard-pressed to (find|beat|do)
    - (feels?|felt) (\w+ )?(solid|great|good|sturdy|substantial) in (the|your) hand|(punchy|booming|deep) bass|crisp highs|(a )?crowded (market|field)
    - (won't|doesn't|didn't|never|without) (miss|skip)(ing|s)? a beat|(without|didn't|barely|never) (break|breaking|broke) a sweat|like a champ|with flying colou?rs
    - (nails?|nailed) the (basics|essentials|fundamentals|brief)|(doesn't|don't|didn't|without) (cut(ting)? corners|skimp)|(blew|blows?|blown) (us|me) away
    - (worth|deserves?) a (closer|serious|second) look|(the )?real deal|(an absolute|a) steal(?=[.,!]| at)|top-of-the-line|jack[- ]of[- ]all[- ]trades|swiss army knife (of|for)
    - (won't|doesn't|don't) cost (a fortune|the earth|an arm)|(hefty|steep|premium|eye-watering) price( tag)?|(a )?run for (its|their|your) money|(one|the one) to beat
    - (go|goes) the distance|(takes?|took) the (crown|top spot|cake)|(rose|rises?) (to the top|above the rest)|separates? the (good|best|wheat)|does the trick
    # Work.
    - (on|onto) the same page|(hit|hits|hitting) the (mark|nail on)|(miss|misses|missed) the mark|(drop|dropped) the ball|(stay|keep)(s|ing)? (one step ahead|you on track)
    - (lightbulb|light-bulb|aha|eureka) moment|(a )?leap of faith|(take|took|taking) the plunge|bit(e|ing)? the bullet|(never|haven't|hasn't) looked back
    - battle-tested|first-class citizens?|(a )?step change|(a )?quantum leap|(from )?the ground up|(put|putting) out fires|(keep|keeping) the lights on
  suggest:
    (?:smooth|plain) sailing: easy
    a walk in the park: easy
    a tall order: hard
    (common|usual|biggest|real|main) culprit(s)?: \1 cause\2
    (?:bracing|gearing up) for: preparing for
    scrambl(?:e(s)?|(ed|ing)) to: rush\1\2 to
    a dime a dozen: common
    without (?:missing|skipping) a beat: smoothly
    (?:without breaking a sweat|with flying colou?rs): easily
    like a champ: well
    (?:hefty|steep|premium|eye-watering) price( tag)?: high price
    does the trick: works
    (?:an absolute|a) steal: a bargain
    battle-tested: proven
    a (?:step change|quantum leap): a big change
    (?:uncertain|turbulent|challenging|unprecedented|trying) times: hard times
  examples:
    match: ["The devil is in the details.", Frost takes its toll on slate.]
    no_match: [The oven is heating up., The tree is bearing fruit., The car turned the corner.]
    suggested:
      A new washer does the trick.: A new washer works.
