- id: worth-noting
  category: hard_tells
  points: 4
  why: It announces a point instead of making it.
  fix: Cut the announcement and state the point.
  replace:
    "{it_is} worth (noting|mentioning) that": ""
- id: todays-world
  category: hard_tells
  points: 5
  why: A stock opener that could start any article.
  fix: Cut it and open with the subject.
  replace:
    "^in today's (fast-paced|digital) (world|age),": ""
- id: delve
  category: hard_tells
  points: 4
  why: A stock verb for looking at something.
  fix: Write "explore", or say what was done.
  replace:
    delve into: explore
    delves into: explores
  patterns: [delv(e|es|ed|ing)]
- id: testament
  category: hard_tells
  points: 5
  why: It declares that something matters instead of showing it.
  fix: Say what the thing shows or who made it so.
  patterns: [a testament to]
- id: tapestry
  category: hard_tells
  points: 5
  why: A stock metaphor for a mixture.
  fix: Name the things that are mixed.
  replace:
    rich tapestry(?= of): mix
- id: ever-evolving
  category: hard_tells
  points: 4
  why: A stock way to say that something changes.
  fix: Say what changes.
  replace:
    ever-evolving: changing
