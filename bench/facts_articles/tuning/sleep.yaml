sources:
  release.txt: |
    Evening exercise and sleep: results from the Marlow cohort

    Researchers at the University of Dunmore followed 2,840 adults aged 40 to 69 for three years. Participants wore wrist monitors for one week every six months. The study was published on 9 September in the Journal of Sleep Health.

    People who exercised hard within two hours of bedtime took 23 minutes longer to fall asleep than those who exercised in the morning. They also slept about 31 minutes less. Gentle exercise, such as walking or yoga, was not associated with poorer sleep. The effect was stronger in women than in men.

    Among shift workers, late exercise was linked to a 40% higher risk of insomnia. The authors caution that the study was observational and cannot show cause. Late workouts may raise body temperature and delay the release of melatonin.

    "Nobody should give up the gym because of this," said lead author Dr Hana Petrov. "If you can move it earlier, do."

    Professor Colin Achebe of Westfield Hospital, who was not involved, said: "The monitors are a real strength, because people are poor judges of their own sleep."

    The work was funded by the Wexley Trust. A trial with 300 volunteers is planned for next spring.
article: |
  # Late workouts linked to worse sleep

  If you squeeze in a run before bed, you may be paying for it overnight. People who exercised hard within two hours of bedtime took 23 minutes longer to nod off than morning exercisers, a new study has found. They also got about 31 minutes less sleep.

  The team, from the University of Dunmore, tracked 2,840 adults for three years. Volunteers wore wrist monitors for a week every six months. The findings appear in the Journal of Sleep Health.

  There is some comfort for night owls. Gentle exercise such as walking or yoga was not associated with poorer sleep.

  The effect was stronger in women than in men. Among shift workers, late exercise was linked to a 40% higher risk of insomnia.

  Why would timing matter? Late workouts may raise body temperature and delay the release of melatonin. But the study was observational, so it cannot show cause.

  "Nobody should give up the gym because of this," said Dr Hana Petrov, who led the work. "If you can move it earlier, do."

  Colin Achebe, a professor at Westfield Hospital, was not involved in the research. "The monitors are a real strength," he said.

  The Wexley Trust funded the study, and a trial with 300 volunteers is planned for next spring. Until then, the sensible advice is the old advice: listen to your body.
slips:
  - [figure, "tracked 2,840 adults", "tracked 2,480 adults"]
  - [negation, was not associated, was associated]
  - [roles, in women than in men, in men than in women]
  - [scope, "Among shift workers, late exercise was", Late exercise was]
  - [hedge, workouts may raise, workouts raise]
  - [name, The Wexley Trust funded, The Harcourt Foundation funded]
  - [quotation, are a real strength, are a huge strength]
  - [direction, 31 minutes less sleep, 31 minutes more sleep]
  - [misplaced, took 23 minutes longer, took 31 minutes longer]
  - [invention, for three years., for three years and paid each of them £200.]
