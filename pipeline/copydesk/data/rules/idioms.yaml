# Idioms that stand in for a plain word. People use them too, so they count only in numbers.

- id: worn-idiom
  category: voice
  points: 2
  weak: true
  pool: rhetoric
  why: A ready-made expression where a plain word or a figure would say more.
  fix: Say the literal thing.
  patterns:
    - |-
      skyrocket{s}|(bear|bears|bearing|bore) the brunt|(hold|holds|holding) (its|their) (collective )?breath|
      (hang|hangs|hanging) in the balance|(go|goes|going|gone|went) all[- ]in|(make|makes|making|made) waves|
      (take|takes|taking|taken|took) {words}{word} by storm
    - (a )?drop in the (bucket|ocean)|(a )?win-win|(turn|turns|turning|turned) the tide|on the horizon(?=[.,])|(a )?lifeline for
    - (put|puts|putting) {words}{words}(through (its|their) paces|to the test)|(made|make|makes) the cut|(wallet|budget)-friendly
    - second nature|before you know it|(falls?|clicks?) into place|(a )?(life|time)-?saver|learn(ed|t)? (\w+ )?the hard way|^on paper,
    - ^happy \w+ing!|uncharted
  suggest:
    skyrocket(s|ed|ing)?: soar\1
    (?<=we |i )put ({words}{words}{word}) (?:through (?:its|their) paces|to the test): tested \1
    (?:wallet|budget)-friendly: cheap
    second nature: a habit
    before you know it: soon
  examples:
    match: [We put six saws through their paces.]
    no_match: [The flag moved in a breeze., The guard sounded the alarm at six.]
    suggested:
      Rents have skyrocketed since 2020.: Rents have soared since 2020.

- id: stock-saying
  category: voice
  points: 2.5
  weak: true
  pool: rhetoric
  why: A saying that stands in for a judgement of this case.
  fix: Say what is so here, and how you know.
  patterns:
    - (prevention|an ounce of prevention) is
    - blessing (in disguise|and a curse)
    - no matter how (big or )?small
    - (a )?walk in the park
    - wreak{s} havoc|(take|takes|taking|took|taken) (a|its|their) (\w+ )?toll|spiral(s|l?ed|l?ing)? out of control
    - house of cards|(a )?race (against time|to the bottom)
    - (come|comes|coming|came) back to (bite|haunt)
    - waiting game|(a )?sigh of relief
    - (bracing|gear{s} up) for(?= )|scrambl{e} to|(ramp|ramps|ramping) up
    - (rais{e}) (eyebrows|the stakes|red flags)|(in|into) the spotlight|(a )?flashpoint|(at|reach\w* a) (breaking|boiling) point
    - (punchy|booming|deep) bass|(a )?crowded (market|field)
    - (the )?real deal
    - (hefty|steep|premium|eye-watering) price( tag)?
    - (on|onto) the same page
    - (a )?leap of faith|(never|haven't|hasn't) looked back
    - battle-tested|(a )?quantum leap
  examples:
    match: [Frost takes its toll on slate.]
    no_match: [The oven is heating up., The tree is bearing fruit., The car turned the corner.]
