# The English words for things. They are singular: plurals are derived.

# A detector's class, and words that mean all of it and nothing else.
classes:
  person: [human, human being, individual, folk, someone, somebody, anyone, anybody, everyone, everybody, ppl]
  bicycle: [bike, pushbike]
  car: [automobile, auto, motorcar]
  motorcycle: [motorbike, motor bike, motor cycle]
  airplane: [aeroplane, plane, air plane]
  bus: []
  train: []
  truck: [lorry]
  boat: []
  traffic light: [traffic signal, stoplight, stop light]
  fire hydrant: [hydrant]
  stop sign: []
  parking meter: []
  bench: []
  bird: [birdie]
  cat: [kitty]
  dog: [doggy, doggie, doggo]
  horse: []
  sheep: []
  cow: [cattle]
  elephant: []
  bear: []
  zebra: []
  giraffe: []
  backpack: [rucksack, back pack]
  umbrella: []
  handbag: [purse, hand bag]
  tie: [necktie, neck tie]
  suitcase: []
  frisbee: [flying disc]
  skis: [pair of skis, pairs of skis]
  snowboard: []
  sports ball: []
  kite: []
  baseball bat: []
  baseball glove: [baseball mitt]
  skateboard: [skate board]
  surfboard: [surf board]
  tennis racket: [tennis racquet]
  bottle: []
  wine glass: [wineglass]
  cup: []
  fork: []
  knife: []
  spoon: []
  bowl: []
  banana: []
  apple: []
  sandwich: []
  orange: []
  broccoli: []
  carrot: []
  hot dog: [hotdog]
  pizza: []
  donut: [doughnut]
  cake: []
  chair: []
  couch: [sofa, settee]
  potted plant: [pottedplant, pot plant, houseplant, house plant]
  bed: []
  dining table: [diningtable, dinner table]
  toilet: []
  tv: [television, tvmonitor, tv set]
  laptop: [laptop computer, notebook computer]
  mouse: [computer mouse]
  remote: [remote control]
  keyboard: [computer keyboard]
  cell phone: [cellphone, mobile phone, smartphone, smart phone]
  microwave: [microwave oven]
  oven: []
  toaster: []
  sink: [washbasin]
  refrigerator: [fridge]
  book: []
  clock: []
  vase: []
  scissors: [pair of scissors, pairs of scissors]
  teddy bear: [teddy, teddybear]
  hair drier: [hair dryer, hairdryer, blow dryer]
  toothbrush: [tooth brush]

# Words for only some of a class. Each box of the class is classified, or shown to the vision model.
kinds:
  person: [man, woman, child, kid, boy, girl, baby, adult, lady, guy, pedestrian]
  car: [taxi, sedan]
  cat: [kitten]
  dog: [puppy, pup, labrador, golden retriever, german shepherd, poodle, bulldog, beagle, husky, dachshund,
        chihuahua, pug, corgi, collie, terrier, spaniel, rottweiler, dalmatian, boxer dog]
  horse: [pony, foal]
  sheep: [lamb]
  cup: [mug]
  boat: [ship, dinghy]
  umbrella: [parasol]
  cow: [dairy cow, calf, bull]
  backpack: [schoolbag]

# Kinds that rule each other out. Classify chooses among them.
rivals:
  - [man, woman, boy, girl, baby]
  - [puppy, grown dog]
  - [kitten, grown cat]
  - [foal, grown horse]
  - [lamb, grown sheep]
  - [calf, grown cow]
  - [labrador, golden retriever, german shepherd, poodle, bulldog, beagle, husky, dachshund,
     chihuahua, pug, corgi, collie, terrier, spaniel, rottweiler, dalmatian, boxer dog, mongrel]
# Words that stand for one or more of those.
senses: {child: [boy, girl, baby], kid: [boy, girl, baby], adult: [man, woman], lady: [woman], guy: [man], pup: [puppy]}

# Words that are wider than the classes listed for them. Finding none of those classes proves nothing.
# With `is_partial`, common members have no class, so any count is an estimate.
groups:
  vehicle: {words: [], classes: [bicycle, car, motorcycle, airplane, bus, train, truck, boat]}
  animal: {words: [], classes: [bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe]}
  pet: {words: [], classes: [cat, dog]}
  fruit: {words: [piece of fruit, pieces of fruit], classes: [banana, apple, orange], is_partial: true}
  furniture: {words: [piece of furniture, pieces of furniture], classes: [bench, chair, couch, bed, dining table], is_partial: true}
  appliance: {words: [kitchen appliance], classes: [microwave, oven, toaster, refrigerator], is_partial: true}
  utensil: {words: [cutlery, silverware], classes: [fork, knife, spoon], is_partial: true}
  bag: {words: [], classes: [backpack, handbag, suitcase]}
  ball: {words: [], classes: [sports ball]}
  table: {words: [], classes: [dining table]}
  phone: {words: [], classes: [cell phone]}
  aircraft: {words: [], classes: [airplane]}
  racket: {words: [racquet], classes: [tennis racket]}
  luggage: {words: [baggage], classes: [suitcase, backpack]}

# Things that have a finder of their own.
parts:
  face: [human face]
  license plate: [licence plate, number plate, numberplate, registration plate, reg plate, car plate, plate number,
                  license plate number, licence plate number]

irregular_plurals:
  {person: people, man: men, woman: women, child: children, mouse: mice, knife: knives, leaf: leaves, shelf: shelves,
    wolf: wolves, ox: oxen, goose: geese, tooth: teeth, foot: feet, tomato: tomatoes, potato: potatoes, sheep: sheep,
    fish: fish, deer: deer, cattle: cattle, skis: skis, scissors: scissors, glasses: glasses, luggage: luggage, broccoli: broccoli,
    furniture: furniture, cutlery: cutlery, silverware: silverware, aircraft: aircraft, calf: calves, baggage: baggage,
    ppl: ppl}

colours:
  {red: [], orange: [], yellow: [], green: [], blue: [], purple: [], pink: [], brown: [], black: [], white: [], gray: [
      grey, silver]}
