# Stock moves of story-telling and personal essays.

- id: stock-gesture
  category: hard_tells
  points: 3
  why: A gesture or sensation that turns up in a great many stories.
  fix: Give a detail of its own, or cut it.
  patterns:
    - (barely|scarcely) (above|more than) a whisper|barely audible
    - (shivers?|chills?) ({word} )?(down|up|through) {their} spine
    - heart ({word} )?(hammer|pound|thud|thunder)(s|ed|ded|ing|ding)? (in|against) {their} (chest|ribs)
    - (hung|hangs?|hanging|lingered|lingering) (heavy |heavily |thick )?in the air
    - (air|room) (was|is|grew|hung|felt|turned) (thick|heavy|charged) with
    - (couldn't|can't|could not) (quite )?shake (the|a|this|that) ({word} )?(feeling|sense)
    - (smile|smirk|grin) (play|tug|ghost)(s|ed|ged|ing|ging)? (at|on|across)
    - eyes ({word} )?(sparkl|twinkl|gleam|glint|danc|glitter|shin|glisten)(e|es|s|ed|ing)? with
    - something (shifted|flickered|unspoken|stirred|cracked|loosened)|something (inside|in) (me|him|her) (shifted|broke|snapped|cracked)
    - (silence|quiet) (stretched|settled|hung)|dust motes|maybe, just maybe|little did {pronoun} know
    - (cast|casts|casting) (an? )?({word},? ){0,2}(glow|shadows)
    - (wash|washed|washes|washing) over (me|him|her|them|us)
  examples:
    match: [Her voice was barely above a whisper.]
    no_match: [She whispered the answer.]

- id: named-feeling
  category: voice
  points: 1.5
  weak: true
  quote: clause
  why: It names a feeling instead of showing it.
  fix: Show what causes the feeling, or name it plainly.
  patterns:
    - (sense|wave|pang|surge|flicker|twinge|mix|mixture|rush|hint|glimmer|spark|knot|jolt|stab|blend|flash) of ({word} )?{feeling}
    - (felt|feel|feels|feeling|with) an? ({word} )?(sense|mix|mixture) of
    - (couldn't|can't|could not|cannot) help but
    - (found|finds?|finding) (myself|himself|herself|themselves|ourselves) (\w+ing|drawn|lost)
    - (found|finds?|finding) (solace|comfort|refuge)|the (full |sheer |crushing )?weight of
    - (filled|heavy|thick|tinged|laced|etched|suffused|fraught) with
  examples:
    match: [He felt a pang of regret.]
    no_match: [He has a sense of smell.]

- id: epiphany
  category: hard_tells
  points: 1.25
  weak: true
  pool: rhetoric
  quote: clause
  why: It spells out a lesson that the facts should carry.
  fix: Cut the explanation, and let the facts stand.
  patterns:
    - ^(and |but )?in (that|this|those|these) ({word} )?(moments?|instant)
    - for the first time in ({word} ){0,2}(years|months|weeks|days|time|while|life|forever)
    - (began|begun|beginning|came|begins?) to (reali[sz]e|understand|see|wonder|unravel|blur)
    - (i|she|he) (reali[sz]ed|reali[sz]es|understood|knew) (then |now )?that
    - (it was|it's|it felt) as (if|though)|(?<=, )as (if|though)
    - (?<=, )(a|an) ({word} )?(reminder|reflection|symbol|echo|promise|gesture|contrast|ritual|relic|monument) (of|that|to)
    - (a|in) (stark|sharp) contrast (to|with)|(?<=, )the kind (of {word} )?that
  examples:
    match: ["In that moment, she understood her father."]
    no_match: [Wait a moment.]

- id: trailing-pose
  category: micro_patterns
  points: 1.5
  weak: true
  pool: rhetoric
  habit: true
  quote: clause
  why: A pose or effect hung on the end of the sentence, a rhythm that soon repeats.
  fix: End the sentence at the comma, or make the detail its own sentence.
  patterns:
    - (?<=, ){their} ({word} )?{body} (\w+ly |still |now )?(\w{2,}(ing|ed)|an?|low|wide|soft|barely|steady|heavy|tight|calm|flat|full)
    - (?<=, )(its|their) ({word} ){1,2}(\w{2,}ing|an?)
    - (?<=, )each ({word} ){1,2}(an?|more|\w{2,}ing)
    - (?<=, )(casting|painting|illuminating|mirroring|echoing|sending|filling|weaving|savou?ring|searching|sensing|feeling|tracing|wondering)(?= [^ \n]+ )
  examples:
    match: ["She waited, her fingers drumming on the table."]
    no_match: [Her fingers were cold.]

- id: mood-word
  category: voice
  points: 2.25
  weak: true
  why: A word that machine-written prose reaches for to supply atmosphere.
  fix: Choose a detail that belongs to this subject alone.
  patterns:
    - |-
      flicker{s}|shimmer{s}|hum|humm(ed|ing)|thrum(s|med|ming)?|puls(ed|ing)|linger{s}|etched|unspoken|
      ethereal|otherworldly|iridescent|luminous|swirl{s}|tendrils|faint|faintly|echo(es|ed|ing)|
      whispers|murmur(ed|s)?|gleam(ed|ing)|glint(ed|ing)|loom(ed|ing)|gnaw(ed|ing)|cloying|acrid|
      rhythmic|stillness|unsettling|unreadable|unblinking|weathered|hushed|fleeting|mundane|
      suffocating|coiled|bloomed|clung|sterile|practiced|cascad(ed|ing)|beckon{s}|fractured|hollow|buzzed|whispered
    - (scent|smell|tang|aroma) of|smelled (faintly )?of|seemed to \w+|the colou?r of|spoke of|the silence
    - (quiet|silent|soft|gentle) (strength|intensity|dignity|resolve|determination|confidence|understanding|desperation|witness|rebellion|glow|plea|promise)
    - took a deep breath|eyes (widened|narrowed|fixed|locked|scanning)|heart (racing|pounding|raced|skipped)|mind (racing|raced|reeling)
  examples:
    match: [A faint light flickered.]
    no_match: [The lamp was on.]

- id: ready-simile
  category: micro_patterns
  points: 1
  weak: true
  pool: rhetoric
  habit: true
  quote: clause
  why: A simile added for effect, one of several close together.
  fix: Keep the best comparison and cut the rest.
  patterns:
    - (felt|feels?|feeling) (less |more )?like (an?|the)
    - (?<=, )like (an?|the)
    - (?<=ed |ng )like (an?|\w+s)(?= )
  examples:
    match: [The news landed like a stone.]
    no_match: [I like a long walk.]
