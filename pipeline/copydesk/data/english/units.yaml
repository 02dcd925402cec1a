# Units of measure and currencies.

# A pattern for the unit's spellings, then what it measures and its size in that kind's base unit.
# Each currency and temperature scale is a kind of its own, since no factor converts it.
units:
  'percentage[ -]points?': [points, 1]
  '%|per ?cent|pct': [percent, 1]
  'km/h|kph|kilomet(?:re|er)s (?:per|an) hour': [speed, 1]
  'mph|miles (?:per|an) hour': [speed, 1.609344]
  'km[2²]|(?:sq\.?|square) (?:km|kilomet(?:re|er)s?)': [area, 1000000]
  'm[2²]|(?:sq\.?|square) (?:m|met(?:re|er)s?)': [area, 1]
  '(?:sq\.?|square) (?:mi|miles?)': [area, 2589988]
  '(?:sq\.?|square) (?:ft|feet|foot)': [area, 0.092903]
  'hectares?|ha': [area, 10000]
  'acres?': [area, 4046.856]
  'nm|nanomet(?:re|er)s?': [length, 1e-09]
  '[µμ]m|microns?|micromet(?:re|er)s?': [length, 1e-06]
  'm[3³]|cubic (?:m|met(?:re|er)s?)': [volume, 1000]
  'cubic (?:ft|feet|foot)': [volume, 28.3168]
  'km|kilomet(?:re|er)s?': [length, 1000]
  'cm|centimet(?:re|er)s?': [length, 0.01]
  'mm|millimet(?:re|er)s?': [length, 0.001]
  'm|met(?:re|er)s?': [length, 1]
  'mi|miles?': [length, 1609.344]
  'yards?': [length, 0.9144]
  'ft|feet|foot': [length, 0.3048]
  'inch(?:es)?': [length, 0.0254]
  'kg|kilo(?:gram)?s?': [mass, 1]
  'mg|milligrams?': [mass, 1e-06]
  '(?-i:g)|grams?': [mass, 0.001]
  'tonnes?|metric tons?': [mass, 1000]
  'tons?': [tons, 1]
  'lbs?': [mass, 0.453592]
  'ml|millilit(?:re|er)s?': [volume, 0.001]
  'lit(?:re|er)s?': [volume, 1]
  'gallons?': [gallons, 1]
  'ms|milliseconds?': [time, 0.001]
  'secs?|seconds?': [time, 1]
  'mins?|minutes?': [time, 60]
  'hrs?|hours?': [time, 3600]
  'days?': [time, 86400]
  'wks?|weeks?': [time, 604800]
  'mths?|months?': [time, 2629800]
  'yrs?|years?': [time, 31557600]
  'decades?': [time, 315576000]
  'kwh|kilowatt[ -]hours?': [energy, 1]
  'mwh|megawatt[ -]hours?': [energy, 1000]
  'gwh|gigawatt[ -]hours?': [energy, 1000000]
  'kw|kilowatts?': [power, 1]
  '(?-i:mW)|milliwatts?': [power, 1e-06]
  'mw|megawatts?': [power, 1000]
  'gw|gigawatts?': [power, 1000000]
  '(?-i:Mb)(?:it|ps)?|megabits?': [bits, 1]
  '(?-i:Gb)(?:it|ps)?|gigabits?': [bits, 1000]
  'kb|kilobytes?': [data, 1]
  'mb|megabytes?': [data, 1000]
  'gb|gigabytes?': [data, 1000000]
  'tb|terabytes?': [data, 1000000000]
  '° ?c|degrees (?:c|celsius)': [celsius, 1]
  '° ?f|degrees (?:f|fahrenheit)': [fahrenheit, 1]
  '(?:us ?)?\$|usd|(?:us )?dollars?': [dollars, 1]
  '£|gbp|pounds?': [pounds, 1]
  '(?-i:p)|pence': [pounds, 0.01]
  '€|eur|euros?': [euros, 1]
  '¥|jpy|yen': [yen, 1]
  '₹|inr|rupees?': [rupees, 1]
  'au?\$|aud': [Australian dollars, 1]
  'ca?\$|cad': [Canadian dollars, 1]
  '[µμ]g|micrograms?': [mass, 1e-09]
  'oz|ounces?': [mass, 0.0283495]
  'stone': [mass, 6.35029]
  'centur(?:y|ies)': [time, 3155760000]
  '(?-i:W)|watts?': [power, 0.001]
  'hp|horsepower': [power, 0.7457]
  'hz|hertz': [frequency, 1]
  'khz': [frequency, 1000]
  'mhz': [frequency, 1000000]
  'ghz': [frequency, 1000000000]
  '°|degrees?': [degrees, 1]
  'cents?': [cents, 1]
  'kcal|calories': [calories, 1]
  'db|decibels?': [decibels, 1]
  'volts?': [volts, 1]
  'amps?': [amps, 1]
  'tsp|teaspoons?': [teaspoons, 1]
  'tbsp|tablespoons?': [tablespoons, 1]
  'psi': [psi, 1]
  'rpm': [rpm, 1]
  'mpg': [mpg, 1]
  'ppm': [ppm, 1]

# What a word or a letter after a number multiplies it by.
scales:
  dozen: 12
  hundred: 100
  thousand: 1000
  k: 1000
  lakh: 100000
  crore: 10000000
  million: 1000000
  mn: 1000000
  m: 1000000
  billion: 1000000000
  bn: 1000000000
  b: 1000000000
  trillion: 1000000000000
  tn: 1000000000000

# Words before a number that make it a limit or a guess.
bounds:
  at_least: at least|no(?:t)? (?:less|fewer) than|a minimum of
  at_most: at most|up to|no(?:t)? more than|a maximum of|as (?:many|much) as|within
  over: "(?:more|higher|greater|longer|larger|older) than|(?:just |well )?over|above\
    |in excess of|upwards of|exceed(?:s|ed|ing)?"
  under: (?:less|fewer|lower|shorter|smaller|younger) than|(?:just |well )?under|below
  nearly: nearly|almost|close to
  about: about|around|roughly|approximately|approx\.?|some|an estimated|~

# The same before a date.
date-bounds:
  before: under
  prior to: under
  earlier than: under
  after: over
  later than: over
  around: about
  about: about
  circa: about

# A figure, with the kind and the value that it is read as.
examples:
  5 km: [length, 5000]
  30 µm: [length, 0.00003]
  two hours: [time, 7200]
  forty per cent: [percent, 40]
  £4.2m: [pounds, 4200000]
  50p: [pounds, 0.5]
  ₹5 lakh: [rupees, 500000]
  ₹5 crore: [rupees, 50000000]
  20 °C: [celsius, 20]
  a dozen: [count, 12]
