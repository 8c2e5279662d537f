# English for each operator. docs/architecture.md explains the keys.
# After changing `asked`, `things`, `amounts`, `choices`, `slots` or `fragments`, run training/train.py.

operators:
  find:
    reads: '{{ args[0] | noun(count) }}'

  objects:
    reads: objects
    asked:
      draw(objects):
        - (draw|put|add) [the] (boxes|bounding boxes) [(around|on) (everything|all objects|every object|the objects)]
        - (mark|highlight|box|annotate|label|outline) (everything|all objects|all the objects|every object) [<in_picture>]
        - (detect|find) [all] [the] objects and draw [bounding] boxes [around them]
        - annotate <picture>

  text:
    reads: text
    asked:
      hide(text):
        - (blur|blur out|hide|censor|redact) [all] [the] (text|writing|words) [(in|on) <written>]
      exists(text):
        - is there [any] (text|writing) [<in_picture>]
      hide(union("thing",text)):
        - (blur|hide|redact) [the] {thing} and [the] text
      draw(text):
        - (box|mark|highlight) [all] the text

  words:
    reads: text "{{ a }}"
    asked:
      where(words("quote")):
        - (where is|find|locate) [the word|the text] "{quote}"
      hide(words("quote")):
        - (blur|hide|redact) [the word|the text] "{quote}"
      hide(words("number")):
        - (blur|hide|redact) "{number}"
      exists(words("quote")):
        - does it say "{quote}"

  filter:
    reads: '{{ b ~ " " ~ a if b.split() | length == 1 and not b.endswith("ing") else a ~ " " ~ b }}'
    things:
      filter("noun","adjective"):
        - '{adjective} {noun}'
      filter("noun","description"):
        - '{noun} {description}'

  filter_out:
    reads: '{{ a }} {{ "without" if b.endswith("s") and b.split() | length == 1 else "not" }} {{ b }}'
    things:
      filter_out("noun","adjective"):
        - '{noun} that (aren''t|are not) {adjective}'

  relate:
    reads: '{{ a }} {{ b }} the {{ c }}'
    asked:
      count(relate("thing",RELATION,"thing2")):
        - how many {thing} are [there] {relation} the {thing2}
        - count the {thing} {relation} the {thing2}
      count(relate(union("noun","noun2"),RELATION,"thing")):
        - how many {noun} and {noun2} are [there] {relation} the {thing}
      exists(relate("thing",RELATION,"thing2")):
        - (is|are) the {thing} {relation} the {thing2}
        - (is|are) there [<a>] {thing} {relation} the {thing2}
      sub(count(relate("noun",RELATION,"thing")),count(relate("noun2",RELATION,"thing"))):
        - how many more {noun} than {noun2} are [there] {relation} the {thing}
      compare(count(relate("noun",RELATION,"thing")),MORE,count(relate("noun2",RELATION,"thing"))):
        - are there {more} {noun} than {noun2} {relation} the {thing}
    things:
      relate("noun",RELATION,"thing"):
        - '{noun} [that are] {relation} (the|a) {thing}'
        - '{noun} {relation} the {thing}'
        - '{noun} {relation} the {thing}'

  side:
    reads: '{{ a }} {{ "in" if b == "middle" else "on" }} the {{ b }}'
    asked:
      compare(count(side("noun",SIDE)),MORE,count(side("noun2",SIDE))):
        - are there {more} {noun} than {noun2} on the {side}
    things:
      side("thing",SIDE):
        - '{thing} (on|at|in) the {side}'

  select:
    reads: '{{ b }} {{ a }}'
    things:
      select("thing",EXTREME):
        - '{extreme} {thing}'

  nth:
    reads: '{{ c }} {{ a }}, number {{ b }}'
    things:
      nth("noun","ordinal",EDGE):
        - '{ordinal} {noun} from the {edge}'

  union:
    reads: '{{ a }} and {{ args[1] | words(count) }}'
    asked:
      where(union("noun","noun2","noun3")):
        - (detect|find|locate)[:] {noun}, {noun2}(,| and|, and) {noun3}
      count(union("noun","noun2","noun3","noun4")):
        - (count|how many) {noun}, {noun2}, {noun3}(,| and) {noun4}
      count(union("noun","noun2")):
        - how many {noun} and [how many] {noun2} [are there] [<in_picture>]
        - how many {noun} and {noun2} (can you see|are <in_picture>|in total|are there altogether)
        - count [the] {noun} and [the] {noun2} [<in_picture>]
      exists(union("noun","noun2")):
        - <see> [either] [<a>] {noun} or [<a>] {noun2} [<in_picture>]
    things:
      union("noun","noun2"):
        - '{noun} and [the] {noun2}'

  excluding:
    reads: '{{ a }} except the {{ b }}'
    asked:
      hide(excluding("noun",side("noun2",SIDE))):
        - (blur|hide) [all] [the] {noun} except the {noun2} on the {side}
      hide(excluding("noun","thing")):
        - (blur|hide) [all] [the] {noun} (except|but|apart from) the {thing}

  them:
    reads: them
    asked:
      draw(them):
        - (draw boxes around|box|mark|highlight) (them|it|those)
      hide(them):
        - (blur|hide) (them|it|those)
      count(them):
        - (count them|how many)
      where(them):
        - where (are they|is it)

  number:
    reads: '{{ a }}'

  calc:
    reads: '{{ a }}'
    says: '{{ args[0] }} = {{ value }}'
    asked:
      calc("expression"):
        - (what is|what's|whats|how much is) {expression}
        - (calculate|compute|work out|evaluate|solve|calc|figure out)[:] {expression}
        - '{expression}'
        - '{expression} (=|equals|is what|equals what|is how much)'
        - what does {expression} (equal|come to|make|come out to)
        - (what is|what's|give me|find) the (result|value|answer) (of|to|for) {expression}
        - (do the math|quick math|do this sum|what do you get for)[:] {expression}

  count:
    reads: the number of {{ args[0] | words(2) }}
    says: '{% set parts = boxes | tally %}{% if range %}About {{ value }} {{ args[0] | words(value) }} (between {{ range[0]
      }} and {{ range[1] }}){% else %}I found {{ value or "no" }} {{ args[0] | words(value) }}{% endif %}{{ ": " ~ parts if
      "," in parts }}.'
    look: How many {{ args[0] | words(2) }} are there?
    asked:
      count("noun"):
        - how many {noun} (are there|are there|are <in_picture>|do you see|)
        - how many {noun} are there
        - count [the] {noun}
      count("thing"):
        - how many {thing} [are there] [<in_picture>]
        - how many {thing} are <in_picture>
        - how many {thing} (are there|are <in_picture>|is there|r there)
        - how many {thing} (can|do) (you|u|I|we) (see|count|find|spot|detect|make out) [<in_picture>]
        - how many {thing} (are|can be) (visible|shown|pictured|seen|present|depicted|found|counted|featured|displayed|captured)
          [<in_picture>]
        - how many {thing} (appear|show up|are showing) [<in_picture>]
        - how many {thing} does <picture> (have|show|contain)
        - how many {thing} [are there] (in total|in all|altogether|total|overall)
        - (about|roughly|exactly|approximately) how many {thing} [are there]
        - <in_picture>, how many {thing} [are there]
        - how many {thing} there are [<in_picture>]
        - count [<every>] {thing} [<in_picture>]
        - (count|tally|count up|tally up|add up) [<every>] {thing} [you can see]
        - (counting|count out|get a count of|do a count of) [<every>] {thing} [<in_picture>]
        - count (how many|the number of) {thing} [there are] [<in_picture>]
        - '[what is the|what''s the|the] [total] (number|count|quantity|amount) of {thing} [<in_picture>]'
        - (give me|get me|I need|I want|report|do) (a|the) (count|number|tally|headcount|total) of [the] {thing}
        - '{thing} count'
        - (#|no. of|# of|num of) {thing}
        - '{thing}, how many'
        - there are how many {thing} [<in_picture>]
        - how many {thing} (<picture> (shows|has|contains)|you (can see|see|count)|did you (find|count|see)|have we got|do
          (I|we) have|I've got) [here]
        - how many {thing} (would you say|do you think|do you reckon) (there are|are <in_picture>)
        - how many {thing} (is this|is that|are these|are in view|are we looking at|do there appear to be|exist)
        - what number of {thing} (are there|are <in_picture>|can you see|are shown|are visible)
    amounts:
      count("thing"):
        - the (number|count) of {thing}

  field:
    reads: the {{ a }}
    says: The {{ a }} is {{ printed }}{{ " (" ~ value ~ ")" if value is string and value != printed }}.{{ " It could also be " ~ rivals | join(" or ") ~ "." if rivals }}
    asked:
      field(total):
        - <give> the <total> [<on_paper>]
        - (what are|give me|list) [all] the totals
        - '[receipt] <total> [<on_paper>]'
        - how much (is|was) (the <total>|the bill|<written>|it in total|it altogether|paid|charged|spent) [for|in total|<on_paper>]
        - how much (did|do|should) (I|we|they|the customer) (pay|spend|have to pay|need to pay) [in total|altogether|<on_paper>]
        - (what|how much) (does|did) (it|this|<written>|the bill|everything) (come to|add up to|total|cost in total)
      field(date):
        - <give> the [receipt|purchase|transaction|invoice|issue] date [<on_paper>|of purchase|of the purchase|of the transaction]
        - '[receipt] date [<on_paper>]'
        - (when|on what date|what date|what day) (was|is) (<written>|this|the purchase|this purchase) (issued|printed|made|dated)
        - (what|which) date is [printed|shown] on <written>
        - (when|what date) is (the|this) (receipt|invoice|bill) [from]
      field(merchant):
        - '[<give> the|who is the|who''s the] (merchant|vendor|seller) [name] [<on_paper>]'
        - <give> the ((shop|store|company|business|restaurant) name|name of the (shop|store|company|merchant|restaurant))
          [<on_paper>]
        - (which|what) (shop|store|company|merchant|restaurant|business) (is <written> from|issued <written>)
        - who issued <written>
        - where is (the|this) (receipt|invoice|bill) from
      field(FIELD):
        - <give> the {field} [<on_paper>]
        - '{field}'
        - how much (is|was) the {field}
        - and the {field}
      field(FIELD); field(total):
        - '[<give> the] {field} and [the] total'
      field(merchant); field(date); field(FIELD); field(total):
        - '[<give> the] merchant, date, {field}(,| and) total'
      field(merchant); field(FIELD); field(total):
        - '[<give> the] merchant, {field}(,| and) total'
    amounts:
      field(total):
        - the (total|bill)
      field(tax):
        - the tax
      field(subtotal):
        - the subtotal

  label:
    reads: the value beside {{ a }}
    says: '{{ a }}: {{ printed }}'
    asked:
      label("label"):
        - <give> the (value|number|amount|text) (beside|next to|after|for) [the label|the word] {label} [<on_paper>]
        - <give> the {label} field [<on_paper>]
        - <give> the {label} on (the|this) (receipt|invoice|form|bill)
      label("quote"):
        - what is (next to|beside|after) "{quote}"

  add:
    reads: ({{ a }} + {{ b }})
    says: That comes to {{ number }} ({{ expression }}). {{ evidence | join(" ") }}
    asked:
      add(count("thing"),"number"):
        - if {number} more {thing} (came|arrived|were added), how many would there be
      add("amount","number"):
        - (what is|calculate) {amount} plus {number}
      add("amount","amount2"):
        - (what is|calculate) {amount} plus {amount2}

  sub:
    reads: ({{ a }} - {{ b }})
    says: That comes to {{ number }} ({{ expression }}). {{ evidence | join(" ") }}
    asked:
      sub(in_picture("ordinal",count("noun")),in_picture("ordinal2",count("noun"))):
        - how many more {noun} are in the {ordinal} (photo|image) than [in] the {ordinal2}
      sub(in_picture("ordinal",field(FIELD)),in_picture("ordinal2",field(FIELD))):
        - (what's the difference in {field} between|{field} difference between) the {ordinal} [receipt] and the {ordinal2}
        - how much (higher|more) is the {field} on the {ordinal} [receipt] than [on] the {ordinal2}
      sub("amount","number"):
        - (what is|calculate) {amount} minus {number}
      sub(count("thing"),count("thing2")):
        - how many more {thing} [are there] than {thing2} [<in_picture>]
        - how many more {thing} than {thing2} (are there|do you see|are <in_picture>)

  mul:
    reads: ({{ a }} × {{ b }})
    says: That comes to {{ number }} ({{ expression }}). {{ evidence | join(" ") }}
    asked:
      mul("amount","number"):
        - (what is|calculate) {amount} (times|multiplied by) {number}
      mul(count("noun"),"number"):
        - (one|each|a) <thing_name> (is|costs) [$]{number}. (what do|how much do) [all] the {noun} [<in_picture>] cost
        - '{noun} are [$]{number} each, how much for all of them'
      mul(last,"number"):
        - (multiply (it|that) by|times) {number}

  div:
    reads: ({{ a }} ÷ {{ b }})
    says: That comes to {{ number }} ({{ expression }}). {{ evidence | join(" ") }}
    asked:
      div("amount","number"):
        - (what is|calculate) {amount} divided by {number}
      div(field(total),"number"):
        - (split|divide|share) (the <total>|the bill|<written>) [evenly|equally] (between|among|by|into|across) {number} [people|of
          us|friends|ways]
        - (split|divide) (the <total>|the bill) {number} ways
        - how much (does each pay|is it each|per person|does each person pay) (if we split the bill between|for|split between)
          {number} [people]
      div(last,"number"):
        - (divide|split) (it|that) by {number}

  percent:
    reads: '{{ a }}% of {{ b }}'
    says: That comes to {{ number }} ({{ expression }}). {{ evidence | join(" ") }}
    asked:
      percent("number",field(total)):
        - (what is|what's|how much is|calculate|work out) [a|an|the] {number}(%| percent) (tip|gratuity) [<on_paper>|on the
          <total>|on the bill|on this]
        - (what|how much) would (a|an) {number}(%| percent) (tip|gratuity) be [<on_paper>|on the bill|on this]
        - (what is|what's|how much is|calculate|work out) {number}(%| percent) of (the <total>|the bill|this bill) [<on_paper>]

  plus_percent:
    reads: '{{ a }} plus {{ b }}%'
    says: That comes to {{ number }} ({{ expression }}). {{ evidence | join(" ") }}
    asked:
      plus_percent("amount","number"):
        - (what is {amount} (plus|with) {number}% [added]|add {number}% to {amount})

  minus_percent:
    reads: '{{ a }} less {{ b }}%'
    says: That comes to {{ number }} ({{ expression }}). {{ evidence | join(" ") }}
    asked:
      minus_percent("amount","number"):
        - (what is {amount} (minus {number}%|with {number}% off)|take {number}% off {amount})

  last:
    reads: the last result

  exists:
    reads: whether there are {{ args[0] | words(2) }}
    says: I found {{ seen.value or "no" }} {{ args[0] | words(seen.value) }}{{ ", but the evidence is mixed" if range }}.
    look: Is there a {{ args[0] | words(1) }} in the image?
    asked:
      exists("thing"):
        - is there (a|an|a|any) {thing} [<in_picture>]
        - are there [any] {thing} [<in_picture>]
        - is there {thing} <in_picture>
        - (is|are) there [<a>] {thing} (anywhere|somewhere|at all|visible|present) [<in_picture>]
        - (do|can) (you|u) (see|spot|find|detect|notice) [<a>] {thing} [anywhere] [<in_picture>]
        - does (<picture>|this|it) (have|contain|show|include|feature) [<a>] {thing} [in it]
        - (is|are) [<a>|the] {thing} (visible|present|shown|pictured) [<in_picture>]
        - (is|are) (<a>|the) {thing} in <picture>
        - (does|do) [<a>] {thing} (appear|show up|exist) [<in_picture>]
        - can <a> {thing} be (seen|found) [<in_picture>]
        - (if|whether) (there is|there's|there are) [<a>] {thing} [<in_picture>]
        - (check|see|tell me|confirm|verify) (if|whether) (<picture> (has|contains)|you can see|there is) [<a>] {thing}
        - (any|got any|see any|any sign of a|check for) {thing} [<in_picture>]
        - (do you happen to (see|notice|spot)|did I (get|catch|capture)) <a> {thing} [<in_picture>]
        - '[<a>] {thing} [<in_picture>], yes or no'
        - is there at least one {thing} [<in_picture>]
        - is there <a> {thing} [<in_picture>](, yes or no| or not)

  compare:
    reads: whether {{ a }} is {{ b }} {{ c }}
    says: '{{ evidence | join(" ") }}'
    asked:
      compare(count("noun"),COMPARISON,mul(count("noun2"),"number")):
        - are there {comparison} {number} times as many {noun} as {noun2}
      compare(add(field(subtotal),field(tax)),eq,field(total)):
        - (does|do) [the] subtotal (plus|+|and) [the] tax (equal|match|add up to) the total
      compare(count("thing"),COMPARISON,"number"):
        - (are|is) there {comparison} {number} {thing} [<in_picture>]
        - (does <picture> (have|show|contain)|(do|can) you see|do (I|we) have|(if|whether) there are) {comparison} {number}
          {thing} [<in_picture>]
        - are {comparison} {number} {thing} (visible|shown|present|<in_picture>)
      compare(count("thing"),gt,count("thing2")):
        - are there more {thing} than [there are] {thing2} [<in_picture>]
        - (do you see|does <picture> have|does <picture> show|is there|<picture> has|there are) more {thing} (than|then) {thing2}
          [<in_picture>]
        - (if|whether) there are more {thing} than {thing2}
        - do [the] {thing} outnumber [the] {thing2} [<in_picture>]
        - is the number of {thing} (greater|higher|larger|bigger|more) than the number of {thing2}
        - more {thing} than {thing2} [<in_picture>]
      compare(count("thing"),lt,count("thing2")):
        - are there (fewer|less) {thing} than [there are] {thing2} [<in_picture>]
        - (do you see|does <picture> have|does <picture> show|is there) (fewer|less) {thing} than {thing2}
        - (if|whether) there are (fewer|less) {thing} than {thing2}
        - are [the] {thing} outnumbered by [the] {thing2}
        - is the number of {thing} (smaller|lower|less) than the number of {thing2}
        - (fewer|less) {thing} than {thing2} [<in_picture>]
      compare(count("thing"),eq,count("thing2")):
        - are there as many {thing} as {thing2} [<in_picture>]
        - (is|are) there (the same|an equal) number of {thing} (and|as) {thing2}
        - is the number of {thing} (equal to|the same as) the number of {thing2}
      compare(field(total),COMPARISON,"number"):
        - (is|was) (the <total> [<on_paper>]|(the|this|my) (receipt|bill|invoice)) {comparison} [$|£|€] {number} [dollars|pounds|euros]
        - (does|did) (it|this|the bill|the <total>) come to {comparison} [$|£|€] {number} [dollars|pounds|euros]
      compare("amount",COMPARISON,"amount2"):
        - is {amount} {comparison} {amount2}

  both:
    reads: '{{ a }}, and {{ b }}'
    says: '{{ evidence | join(" ") }}'
    asked:
      both(exists("noun"),exists("noun2")):
        - <see> [both] [<a>] {noun} and [<a>] {noun2} [<in_picture>]
      both(exists("noun"),isnt(exists("noun2"))):
        - <see> [<a>] {noun} (but|and) no {noun2}
      both(compare(count("noun"),COMPARISON,"number"),exists("noun2")):
        - are there {comparison} {number} {noun} and <a> {noun2}

  either:
    reads: '{{ a }}, or {{ b }}'
    says: '{{ evidence | join(" ") }}'
    asked:
      either(compare(count("noun"),COMPARISON,"number"),exists("noun2")):
        - are there [either] {comparison} {number} {noun} or <a> {noun2}

  isnt:
    reads: the opposite of {{ a }}
    says: '{{ evidence | join(" ") }}'
    asked:
      isnt(exists(union("noun","noun2"))):
        - (are|is) there neither [a] {noun} nor [a] {noun2}
      isnt(exists("thing")):
        - are there no {thing}
      isnt(blurry):
        - is <picture> (sharp|in focus|crisp)

  bigger:
    reads: whether the {{ a }} is bigger than the {{ b }}
    says: The {{ larger | words }} takes up more of the picture.
    look: Is the {{ a }} bigger than the {{ b }}?
    asked:
      bigger("thing","thing2"):
        - is the {thing} (bigger|larger) than the {thing2}

  smaller:
    reads: whether the {{ a }} is smaller than the {{ b }}
    says: The {{ larger | words }} takes up more of the picture.
    look: Is the {{ a }} smaller than the {{ b }}?
    asked:
      smaller("thing","thing2"):
        - is the {thing} smaller than the {thing2}

  which_larger:
    reads: which is larger, the {{ a }} or the {{ b }}
    says: The {{ value }} takes up more of the picture.
    asked:
      which_larger("thing","thing2"):
        - which is (bigger|larger), the {thing} or the {thing2}

  which_smaller:
    reads: which is smaller, the {{ a }} or the {{ b }}
    says: The {{ value }} takes up less of the picture.
    asked:
      which_smaller("thing","thing2"):
        - which is smaller, the {thing} or the {thing2}

  which_more:
    reads: whether there are more {{ a }} or {{ b }}
    says: '{{ "There are " ~ ("probably " if basis == "estimated" else "") ~ "more " ~ value if value else "Neither" }}. {{
      evidence | join(" ") }}'
    asked:
      which_more("thing","thing2"):
        - are there more {thing} or [more] {thing2} [<in_picture>]
        - (which|what) (are|is) there more of[ <in_picture>](,|:) {thing} or {thing2}
        - which (is|are) more (numerous|common|frequent)[ <in_picture>](,|:) {thing} or {thing2}
        - (which do you see more of,|which appears more often,|does <picture> have more|more) {thing} or {thing2}
        - '{thing} (or|vs|versus) {thing2}, which (is more|are there more of|has more|is more numerous)'
        - (between|of|out of) [the] {thing} and [the] {thing2}, which (is|are) (there more of|more numerous|more common)
        - '{thing} (or|vs|versus) {thing2}, which has the (higher|larger|bigger) (count|number)'
        - compare the (number|numbers|count|counts) of {thing} (and|with|to|vs) {thing2} [<in_picture>]

  which_fewer:
    reads: whether there are fewer {{ a }} or {{ b }}
    says: '{{ "There are " ~ ("probably " if basis == "estimated" else "") ~ "fewer " ~ value if value else "Neither" }}.
      {{ evidence | join(" ") }}'
    asked:
      which_fewer("thing","thing2"):
        - are there fewer {thing} or {thing2}

  look:
    reads: a question for the vision model, "{{ a }}"

  scene:
    reads: the {{ a }} in the picture
    look: '{{ "Where was this picture taken?" if args[0] == "place" else "What is the weather like?" }}'
    asked:
      scene(place):
        - where was <picture> taken
      scene(weather):
        - what is the weather like <in_picture>

  attribute:
    reads: the {{ b }} of the {{ a }}
    look: '{{ {"colour": "What color is the %s?", "action": "What is the %s doing?", "kind": "What kind of %s is this?", "material":
      "What is the %s made of?"}[args[1]] | format(a) }}'
    asked:
      attribute("thing",colour):
        - what (color|colour) (is|are) (the|this|that|these) {thing} [<in_picture>]
        - (what is|what's|tell me) the (color|colour) of (the|this) {thing} [<in_picture>]
      attribute("thing",action):
        - (what is|what's) the {thing} doing [<in_picture>]

  where:
    reads: the position of the {{ a }}
    says: I found {{ seen.boxes | tally or "no " ~ args[0] | words(0) }}{{ ", at " ~ seen.boxes | map("corners") | join(",
      ") if seen.boxes }}.
    look: Where is the {{ a }}?
    asked:
      where("thing"):
        - where (is|are|r) [the|the|my] {thing} [<in_picture>]
        - (where's|wheres|where is|where are all) the {thing} [located|at|positioned] [<in_picture>]
        - where <in_picture> (is|are) the {thing}
        - where (can I find|do you see|can I see) (the|a) {thing} [<in_picture>]
        - '[show me] where the {thing} (is|are) [located] [<in_picture>]'
        - (find|locate|spot|detect|look for|search for|pinpoint) [<every>] {thing} [<in_picture>]
        - (find|locate|show me|point out|point to|point me to) (the|my) {thing} [<in_picture>]
        - '[what is|what''s|what are|give me|get|find|I need] the (position|location|coordinates|bounding box|bbox) of the
          {thing}'
        - (location|position|coordinates|bbox|bounding boxes) (of|for) [<every>] {thing}
        - '{thing} (location|position|coordinates|where)'
        - '[in] (which|what) part of <picture> (is|has|shows) the {thing} [in]'
        - where (should I look to find|would I find|exactly is|in the frame is) the {thing}
        - whereabouts is the {thing} [<in_picture>]

  which_side:
    reads: which side the {{ a }} is on
    says: The {{ a }} is on the {{ value }}.
    look: Is the {{ a }} on the left or the right?
    asked:
      which_side("thing"):
        - '[on] (which|what) side [of <picture>] (is|are) the {thing} [on] [<left_or_right>]'
        - (is|are) the {thing} (on|to) <left_or_right> [side|part] [of <picture>]

  side_of:
    reads: which side of the {{ b }} the {{ a }} is on
    says: The {{ a }} is to the {{ value }} of the {{ b }}.
    look: Is the {{ a }} to the left or to the right of the {{ b }}?
    asked:
      side_of("thing","thing2"):
        - is the {thing} [to|on] <left_or_right> of the {thing2}

  inventory:
    reads: a list of the objects
    says: I found {{ seen.boxes | tally or "none of the objects that the detector knows" }}.
    asked:
      inventory:
        - (what|which) (objects|things|items) (are there|are <in_picture>|are visible|are present|appear <in_picture>)
        - (what|which) (objects|things|items|stuff) (can|do) you (see|detect|find|recognize|identify) [<in_picture>]
        - (list|name|detect|identify|find|enumerate|list out) [all|the|all the] (objects|things|items) [<in_picture>]
        - (list|name|detect|identify) (everything|every object|each item|what) [you can see|you see] [<in_picture>]
        - (give me|make|I need) (a list|an inventory) of [all] [the] (objects|things|items) [<in_picture>]
        - (objects|object list|list of objects) [<in_picture>]
        - (what|which) objects does <picture> (contain|have|show)
        - what are [all] the (objects|things|items) <in_picture>
        - '[run|do] object detection [on <picture>]'

  caption:
    reads: a description
    asked:
      caption:
        - describe (<picture>|this|it) [in one sentence|to me]
        - describe [what you see|what is|what's happening|the contents] [<in_picture>]
        - (caption|summarize|summarise|explain|sum up) (<picture>|this)
        - (write|give me|generate|make|provide|suggest|I need) a [quick|one-line] (caption|description|summary)
          [(of|for) <picture>]
        - (what is|what's|whats) (in|on|shown in|going on in|happening in|depicted in) <picture>
        - what (does <picture> show|is <picture> about|is <picture> of|is this a picture of|am I looking at)
        - what (do|can) you see [<in_picture>]
        - (what's going on|what is happening|what's happening) [here]
        - what (<picture> (shows|depicts|is about|is of)|is in <picture>|you see [<in_picture>])
        - what's (this a picture of|this a photo of|<picture> about|<picture> of)
        - tell me about <picture>
        - (caption|description)

  read:
    reads: the text
    says: '{{ "The text reads:\n" ~ value if value else "I found no text." }}{{ "\nSome print could not be read with confidence."
      if basis == "estimated" }}'
    asked:
      read:
        - (read|extract|transcribe|get|copy|recognize|pull out|type out) [all|the|all the] (text|words|writing) [(in|on|from)
          <written>]
        - (read|transcribe|OCR|scan) (<written>|this|it) [out|aloud|to me]
        - (what does|what's) (<written>|it|this|the text [(in|on) <written>]) (say|read)
        - (what is|what's|whats) written [(on|in) <written>|here]
        - (what|which) (text|words) (is|are|appears|can you see|can you read) [written] (in|on) <written>
        - (what is|what's|give me|show me|I need) [all] the text [(in|on|from) <written>]
        - '[run|do|perform] (OCR|ocr|text recognition) [on <written>]'
        - (convert|turn) <written> (to|into) text
        - (read|type out|transcribe|extract) (everything|what it says|what is written) [written] [(on|in) <written>]
        - (what does|what's) it say (on|in) <written>

  read_on:
    reads: the text on the {{ a }}
    says: "The text on the {{ a }} reads:\n{{ value }}"

  barcode:
    reads: the barcodes
    says: '{{ seen }}'
    asked:
      barcode:
        - (read|scan|decode) (the|this|all the) (barcode|barcodes|bar code|QR code|QR codes|QR) [<in_picture>]
        - (what|where) does (the|this) (barcode|bar code|QR code|QR) (say|contain|encode|read|link to|lead to)
        - (what is|what's) (in the QR code|the barcode|the barcode number|the QR code's content)

  size:
    reads: the picture's size
    says: It is {{ width }} by {{ height }} pixels.
    asked:
      size:
        - (what is|what's|what are|give me) the (size|resolution|dimensions|width and height) of <picture> [in pixels]
        - '[what is the|what''s the] (image|picture|photo) (size|resolution|dimensions)'
        - how (big|large) is <picture> [in pixels]
        - how many pixels [wide|high|tall] is (<picture>|it|this)
        - what (size|resolution) is <picture>

  taken:
    reads: the capture time
    says: '{{ "It was taken at " ~ value if value else "The file does not record when it was taken" }}.'
    asked:
      taken:
        - (when|on what date|at what time) was (<picture>|this) (taken|shot|captured)
        - '[what is the] capture (time|date) [of <picture>]'

  colours:
    reads: the main colours
    says: The main colours are {% for name, share in value.items() %}{{ name }} ({{ share }}%){{ "." if loop.last else ",
      " }}{% endfor %}
    asked:
      colours:
        - '[what are the|what is the|what''s the|list the] (dominant|main|predominant) (colors|colours|color|colour) [(of|in)
          <picture>]'

  blurry:
    reads: whether the picture is blurry
    says: It is {{ "blurry" if value else "sharp" }} (sharpness {{ sharpness }}).
    asked:
      blurry:
        - is <picture> (blurry|blurred|out of focus|fuzzy)

  hide:
    reads: hide the {{ a }}
    asked:
      hide("thing"):
        - (blur|blur out|hide|anonymize|anonymise|censor|redact|obscure|mask out|cover up) [<every>|his|her|their|my]
          {thing} [<in_picture>]
        - (blur|hide|censor) [<every>] {thing} (out|for privacy|before I publish it|before I post it)
        - (I want|I need|I'd like) <every> {thing} (blurred|hidden) [out]
        - make <every> {thing} (unrecognizable|unrecognisable|blurry|anonymous)
        - (put|apply|add) (a blur|blur) (on|over|to) [<every>] {thing}
      hide(union("thing","thing2")):
        - (blur|hide) [the] {thing} and [the] {thing2}

  anonymise:
    reads: hide the faces and number plates
    asked:
      anonymise:
        - (anonymise|anonymize) [<picture>|this|it]

  draw:
    reads: draw boxes around the {{ a }}
    says: '{{ "I marked " ~ seen.boxes | tally if seen.boxes else "I found no " ~ args[0] | words(0) ~ ", so there is nothing
      to draw" }}.'
    asked:
      draw("thing"):
        - (draw|put|add|place) (a box|boxes|a bounding box|bounding boxes) (around|round|on|over|for) [<every>] {thing}
        - (draw|put) (a rectangle|rectangles|a frame|a square|bboxes|an outline) (around|round|on) <every> {thing} [<in_picture>]
        - (mark|highlight|outline|box|circle|annotate|label|frame) [<every>] {thing} [<in_picture>]
        - (mark|highlight|outline|show|surround) <every> {thing} [<in_picture>] with (a box|boxes|a rectangle|bounding boxes)
        - (show me|give me|return) <picture> with <every> {thing} (boxed|marked|highlighted|outlined|circled)
        - (I want|I need|I'd like) (a box|boxes) [drawn] around <every> {thing}

  crop:
    reads: crop to the {{ a }}
    says: I cropped the picture to {{ seen.boxes | tally }}.
    asked:
      crop("thing"):
        - (crop|crop to|crop around|crop out|zoom in on|zoom to) [the] {thing} [<in_picture>]
        - crop (<picture>|this|it) [down] (to|around) [just|only] the {thing}
        - (give me|make) a (crop|close-up) of the {thing}

  cut_out:
    reads: cut out the {{ a }}
    says: I made a mask and a cut-out of {{ seen.boxes | tally }}.
    asked:
      cut_out("thing"):
        - (segment|cut out|isolate|extract) [<every>] {thing} [from the background|<in_picture>]
        - cut <every> {thing} out [of <picture>]
        - '[give me|make|create|I need] a [segmentation] (mask|cut-out|cutout) (of|for) <every> {thing}'
        - remove the background (around|behind|from) the {thing}

  depth_map:
    reads: a depth map
    says: I made a depth map. Nearer is brighter.
    asked:
      depth_map:
        - '[make|create|generate|show me|give me|compute] (a|the) depth (map|image) [(of|for) <picture>]'
        - estimate [the] depth [(of|in) <picture>]

  write:
    reads: write "{{ a }}" ({{ b }})
    says: I wrote "{{ a }}" on the picture.
    asked:
      write("quote",anywhere):
        - <write> ("{quote}"|'{quote}'|“{quote}”|{quote}) [on <picture>]
      write("quote",POSITION):
        - <write> ("{quote}"|'{quote}'|“{quote}”|{quote}) (at|on|in) the {position} [corner]

  write_in:
    reads: write "{{ a }}" in {{ c }} ({{ b }})
    says: I wrote "{{ a }}" on the picture.
    asked:
      write_in("quote",POSITION,"colour"):
        - <write> ("{quote}"|'{quote}'|“{quote}”|{quote}) in {colour} (at|on|in) the {position}

  original:
    reads: '{{ a }}, on the original'
    asked:
      original(look("request")):
        - (on|in|using) the original[ picture| photo], {request}
        - '{request} on the original'

  sum:
    reads: the sum of {{ a }} over the pictures
    says: "{{ lines }}\nThe sum is {{ number }}."
    asked:
      sum(last):
        - (add|sum) (them|those|these) [all] up
        - what's the sum
      sum(field(total)):
        - (add up|sum) [all] the (totals|receipts)

  mean:
    reads: the mean of {{ a }} over the pictures
    says: "{{ lines }}\nThe mean is {{ number }}."
    asked:
      mean(count("thing")):
        - (average|mean) number of {thing} per (photo|image)

  most:
    reads: the picture in which {{ a }} is highest
    says: "{{ names | join(\" and \") }} {{ \"is\" if names | length == 1 else \"are jointly\" }} {{ \"probably \" if basis\
      \ == \"estimated\" }}highest.\n{{ lines }}"
    asked:
      most(count("thing")):
        - which (picture|image|photo|one|pic) (has|shows|contains) (more|the most) {thing}
        - which of (these|the) [two] [pictures|images|photos] (has|shows|contains) more {thing}
        - in which (picture|image|photo) are there more {thing}

  least:
    reads: the picture in which {{ a }} is lowest
    says: "{{ names | join(\" and \") }} {{ \"is\" if names | length == 1 else \"are jointly\" }} {{ \"probably \" if basis\
      \ == \"estimated\" }}lowest.\n{{ lines }}"
    asked:
      least(count("thing")):
        - which (photo|picture|one) has (the fewest|fewer|the least) {thing}

  which:
    reads: 'the pictures for which it holds: {{ a }}'
    says: "{{ value | listed or \"None of them\" }}.\n{{ lines }}"
    asked:
      which(both(isnt(blurry),compare(count("noun"),eq,"number"),isnt(exists("noun2")))):
        - '[find|show me] sharp (photos|pictures) with {number} {noun} and no {noun2}'
      which(both(compare(count("noun"),COMPARISON,"number"),exists("noun2"))):
        - which (photos|images) have {comparison} {number} {noun} and <a> {noun2}
      which(both(exists("noun"),isnt(exists("noun2")))):
        - (which|find the|show me the) (photos|images) [that] (have|contain) [<a>] {noun} (but|and) no {noun2}
      which(exists("thing")):
        - which (photos|pictures|ones) (have|show|contain) [<a>] {thing}
      which(compare(field(total),COMPARISON,"number")):
        - which receipts are {comparison} {number}
      which(compare(count("thing"),COMPARISON,"number")):
        - which (photos|images) have {comparison} {number} {thing}

  count_pictures:
    reads: 'the number of pictures for which it holds: {{ a }}'
    says: "It holds for {{ number }} of the pictures.\n{{ lines }}"
    asked:
      count_pictures(compare(count("thing"),COMPARISON,"number")):
        - how many (photos|images) have {comparison} {number} {thing}
      count_pictures(exists("thing")):
        - how many [of the|of these] (photos|pictures) (have|show|contain) [<a>] {thing}

  in_picture:
    reads: '{{ b }}, in picture {{ a if a != ''0'' else ''(the last)'' }}'
    asked:
      in_picture("ordinal",look("request")):
        - (in|for) the {ordinal} (picture|photo|image|one), {request}
      in_picture("ordinal",count("thing")):
        - how many {thing} are in the {ordinal} (picture|photo)
      in_picture("reference",look("request")):
        - '{request} (in|:|for|) {reference}'
        - '{reference}[:] {request}'
      in_picture("ordinal",field(FIELD)):
        - '[what is the] {field} (of|on) the {ordinal} (receipt|one)'
      in_picture("ordinal",again):
        - '[and|what about] the {ordinal} (one|receipt|picture)'
      in_picture("reference",caption):
        - '[describe] {reference}'

  likeness:
    reads: the pictures' likeness
    says: Their likeness, from 0 to 1, is {{ value }}.
    asked:
      likeness:
        - how (similar|alike|close) are <both>
        - compare <both>
        - '[what is the] similarity (of|between) <both>'

  similar:
    reads: whether the pictures look alike
    says: Their likeness, from 0 to 1, is {{ likeness }}.
    asked:
      similar:
        - (are <both> (similar|alike)|do <both> look (similar|alike))

  duplicates:
    reads: whether the pictures are copies of one
    says: '{{ "One is a copy of the other." if value else "They differ in what they show." }} Their likeness, from 0 to 1,
      is {{ likeness }}.'
    asked:
      duplicates:
        - (find|list|show me|are there [any]) [the] duplicates
        - are <both> (the same|duplicates|near-duplicates|the same picture|the same photo|the same image)

  again:
    reads: the last request again
    asked:
      again:
        - '[and] (what about|how about) [in] (this one|this|that one|<picture>|here|now|these)'
        - and (this one|this|in this one|here|now|in <picture>|<picture>)
        - (same|do the same|same question|the same thing|again) [for this one|for <picture>|here]
        - '[now] this one [too]'

  instead:
    reads: the last request again, for {{ a }}
    asked:
      instead("thing"):
        - '{thing}?'
        - and [the|a|any] {thing}
        - '[and] (what about|how about) [the|a|any] {thing} [then|instead]'
        - (same|do the same|same question|the same thing|now) for [the] {thing}
        - '[the] {thing} (too|as well|instead)'

  pixelate:
    reads: pixelate the {{ a }}
    asked:
      pixelate("thing"):
        - (pixelate|pixellate|put a mosaic over) [<every>] {thing} [<in_picture>]

  black_out:
    reads: cover the {{ a }} with solid boxes
    asked:
      black_out("thing"):
        - (black out|put (a black box|black boxes|a solid box|black bars) over) [<every>] {thing} [<in_picture>]

  option:
    reads: '{{ a }}'

  among:
    reads: '{{ a }} or {{ b }}'

  is_a:
    reads: whether "{{ a }}" fits the picture
    look: Is this {{ a }}?
    asked:
      is_a("noun"):
        - is this (a|an) {noun}

  fits:
    reads: whether "{{ b }}" fits the {{ a }}
    look: Is the {{ a }} {{ b }}?
    asked:
      fits("thing","adjective"):
        - is the {thing} {adjective}

  choose:
    reads: 'which fits the picture: {{ a }}'
    asked:
      choose(among("noun","noun2","noun3","noun4","noun5","noun6")):
        - (is this|which is this:|classify this as) {noun}, {noun2}, {noun3}, {noun4}, {noun5} or {noun6}
      choose(among("noun","noun2","noun3")):
        - (is this|which is this:|classify this as) {noun}, {noun2} or {noun3}
      choose(among("noun","noun2")):
        - is this a {noun} or a {noun2}

  choose_for:
    reads: 'which fits the {{ a }}: {{ b }}'
    look: Is the {{ a }} {{ b }}?
    asked:
      choose_for("thing",among("adjective","adjective2")):
        - is the {thing} {adjective} or {adjective2}

  caption_as:
    reads: '{{ a }}'
    asked:
      caption_as(alt_text):
        - '[write|give me] alt text [for <picture>]'
      caption_as(long):
        - describe <picture> in detail
      caption_as(short):
        - describe <picture> in a few words
      caption_as(tags):
        - '[give me|suggest] (tags|keywords) for <picture>'

  caption_from:
    reads: a description that starts "{{ a }}"
    asked:
      caption_from("opening"):
        - (write a caption|describe <picture>|caption this)(, starting| that starts| beginning) with "{opening}"

  sharpness:
    reads: the sharpness
    says: Its sharpness is {{ value }}.
    asked:
      most(sharpness):
        - which (one|photo|of these) is [the] sharpest

  every:
    reads: 'whether it holds for every picture: {{ a }}'
    says: "\n{{ lines }}"
    asked:
      every(exists("thing")):
        - (is there <a> {thing} in|does <a> {thing} appear in) (every|each) (picture|photo|frame)

  plates:
    reads: the number plates
    asked:
      plates:
        - (read|what is|what's) the (license plate|number plate|licence plate) [number]

  price:
    reads: the printed price of {{ a }}
    says: '{{ row }}: {{ printed }}.{{ " It could also be " ~ rivals | join(" or ") ~ "." if rivals }}'
    asked:
      price("noun"):
        - (how much is|what's the price of) (a|the) {noun} [on the menu]
      add(mul(price("noun"),"number"),mul(price("noun2"),"number2")):
        - '{number} {noun} and {number2} {noun2} cost (what|how much)'
        - (how much (are|for)|what do I pay for) {number} {noun} and {number2} {noun2}
      mul(count("thing"),price("noun")):
        - how much are the {thing} at the menu's price for {noun}

  cell:
    reads: the printed {{ b }} of {{ a }}
    says: '{{ row }}, {{ b }}: {{ printed }}.{{ " It could also be " ~ rivals | join(" or ") ~ "." if rivals }}'
    asked:
      cell("entry","quantity"):
        - how many {quantity} does {entry} have
        - (what is|what's) the {quantity} (for|of) {entry}
      cell("day","extreme_reading"):
        - (what is|what's) the {extreme_reading} (on|for) {day}

  items:
    reads: the line items
    says: "The items are:\n{{ seen }}"
    asked:
      items:
        - (list|extract|what are) the [line] items on the (receipt|invoice|bill)

  cheapest:
    reads: the cheapest item
    asked:
      cheapest:
        - '[what is|what''s|which is] the cheapest (dish|item|thing) [on the menu]'
    says: The cheapest is {{ names | join(" and ") }}, at {{ "%.2f" % amount }}.

  dearest:
    reads: the most expensive item
    says: The most expensive is {{ names | join(" and ") }}, at {{ "%.2f" % amount }}.

  table:
    reads: the table
    says: '{{ seen }}'
    asked:
      table:
        - (extract|read|give me) the table [as CSV]

  on_page:
    reads: '{{ b }}, on {{ "page " ~ a if a != "0" else "the last page" }}'
    asked:
      on_page("number",read):
        - read page {number}
      on_page("ordinal",look("request")):
        - '{request} on the {ordinal} page'
        - on the {ordinal} page, {request}

  dated:
    reads: whether it is dated {{ a }} {{ b }}
    asked:
      which(both(dated(during,"period"),compare(field(total),COMPARISON,"number"))):
        - '[which] receipts from {period} [are] {comparison} {number}'

  shot:
    reads: whether it was taken {{ a }} {{ b }}
    asked:
      which(shot(WHEN,"period")):
        - which (photos|pictures) were taken {when} {period}

  only:
    reads: '{{ b }}, only where it holds: {{ a }}'
    asked:
      only(dated(WHEN,"period"),field(total)):
        - how much did (I|we) spend {when} {period}

  those:
    reads: '{{ a }}, of those'
    asked:
      those(which(dated(during,"period"))):
        - '[and] of those[,] which [ones] are from {period}'
      those(which(exists("thing"))):
        - '[and] of those[,] which (have|show) [<a>] {thing}'
      those(count_pictures(exists("thing"))):
        - '[and] how many of those (have|show) [<a>] {thing}'

  of_files:
    reads: '{{ b }}, of the {{ a | length }} files that were named'

  pictures:
    reads: the number of files
    says: There {{ "is 1 file" if value == 1 else "are %d files" % value }}.

  grouped:
    reads: '{{ b }}, {{ a }}'
    says: "{% for key, each in value.items() %}{{ key }}: {{ ('%.2f %s' % (each, currencies[key])) | trim if currencies[key] is string else each }}{{ '\\n' if not loop.last }}{% endfor %}"
    asked:
      grouped(GROUPING,field(total)):
        - (how much did (I|we) spend|total|totals|spending|sum the totals) {grouping}

  search:
    reads: a search for "{{ a }}"
    says: '{{ "The best first: " ~ value | listed if value else "No picture seems to fit" }}.'
    asked:
      search("scene"):
        - (find|show me|look for) (the|a) (photo|picture|image) of {scene}
        - (find (photos|pictures) of|search for[:]|which (photo|picture) shows) {scene}

  like_sample:
    reads: a search for pictures like the sample
    says: '{{ "The most alike first: " ~ value | listed if value else "No picture is much like it" }}.'
    asked:
      like_sample:
        - (find|show me) [more] (photos|pictures|images) (like|similar to) this [one]

  sort:
    reads: 'sort the pictures: {{ a }}'
    says: "{% for name, files in value.items() %}{{ name }} ({{ files | length }}): {{ files | listed or 'none' }}{{ '\\n' if\
      \ not loop.last }}{% endfor %}"
    asked:
      sort(among("noun","noun2","noun3","noun4","noun5","noun6")):
        - sort [these|the photos] into {noun}, {noun2}, {noun3}, {noun4}, {noun5} and {noun6}
      sort(among("noun","noun2","noun3","noun4")):
        - sort [these|the photos] into {noun}, {noun2}, {noun3} and {noun4}
      sort(among("noun","noun2","noun3")):
        - (sort|group|split) [these|the photos|them] into {noun}, {noun2}(,| and) {noun3}

  duplicate_groups:
    reads: the groups of duplicates
    says: "{% for group in value %}{{ group[0] }} is the best copy of {{ group[1:] | listed }}.{{ '\\n' if not loop.last }}{% else\
      \ %}There are no duplicates.{% endfor %}"

  when:
    reads: when the {{ a }} appears
    says: It first appears at {{ value }} s. I saw it {% for start, end in spans %}{{ "from %s to %s s" % (start, end) if end
      > start else "at %s s" % start }}{{ "." if loop.last else ", " }}{% endfor %}
    asked:
      when("thing"):
        - when (does|do) (the|a) {thing} [first] (appear|show up)

  count_distinct:
    reads: the number of different {{ args[0] | words(2) }}
    says: I followed {{ number }} different {{ args[0] | words(value) }}.
    asked:
      count_distinct("thing"):
        - how many different {thing} (appear|are there|are in the video)

  hello:
    reads: a greeting
    says: Hello! Give me a picture, and I can describe it, count or find things in it, or read its text.
    asked:
      hello:
        - (hello|hi|hey|hiya|howdy|greetings|yo|heya) [there|again|friend|assistant|bot][!]
        - (hello|hi|hey)[!]
        - '[good] (morning|afternoon|evening|day)[!]'
        - '[hi,|hello,|hey,] (how are you|how are you doing|how''s it going|what''s up|nice to meet you) [today]'
        - (who are you|what can you do|what are you|how can you help|help|are you there)

  thanks:
    reads: thanks
    says: You are welcome.
    asked:
      thanks:
        - '[ok|great|perfect] (thanks|thank you|cheers) [a lot|very much|so much][!]'
        - (bye|goodbye|see you)

  other:
    reads: something that I cannot do, "{{ a }}"

  custom:
    reads: '{{ b }}'

# What people call the tools.
tools:
  ImageCaption: Describe pictures
  VQA: Answer open questions
  ObjectDetection: List objects
  TextToBbox: Find things
  CountGivenObject: Count things
  RegionAttributeDescription: Describe one thing
  Classify: Classify
  OCR: Read text
  ReadField: Read receipts and invoices
  LookUp: Look up prices and cells
  ReadTable: Read tables
  ReadBarcode: Scan barcodes
  SelectPage: Pick a page
  DrawBox: Draw boxes
  Crop: Crop
  AddText: Write on pictures
  Blur: Blur and hide
  SegmentObject: Cut things out
  ImageInfo: Measure size and sharpness
  TrackObjects: Follow things in a video
  CompareImages: Compare pictures
  Calculator: Calculate
  ImageToDepth: Make depth maps
  AskAll: Go through all the files

messages:
  tool_is_off: 'This needs the tool "{{ tools.get(tool, tool) }}" ({{ tool }}), which is off.'
  language: en
  describe: '{{ {"short": "Provide a very short caption.", "long": "Describe this image in detail, in one paragraph.", "alt_text":
    "Write alt text for this image, in one sentence.", "tags": "List five keywords for this image, separated by commas."}.get(style,
    "Write a one-sentence caption for this photo.") }}{{ " Start with: " ~ prefix if prefix }}'
  briefly: '{{ question }} Answer briefly.'
  number: '{{ "about " if range }}{{ amount }}{{ " (between %s and %s)" % (range[0], range[1]) if range }}'
  verdict: '{{ (["No", "Yes"] if basis != "estimated" else ["Probably not", "Probably"])[value | int] }}. {{ evidence }}'
  of_picture: '{{ name }}: {{ text }}'
  picture: picture {{ number }}
  read_as: 'I read this as: {{ reading }}.'
  nearest: 'I did not understand this. The nearest reading is: {{ reading }}.'
  next_step: 'Next: {{ node | words }}.'
  model_says: 'The vision model''s guess: {{ said }}'
  mixed_evidence: The evidence is mixed, so check the boxes. Doubtful ones are dashed.
  tool_says: 'What I have so far: {{ said }}'
  not_done: 'So I did not go on to this: {{ reading }}.'
  which_picture: There are several pictures. Say which, as in "the first picture".
  not_understood: 'I cannot do this, or did not understand it: "{{ part }}".'
  no_edit: I made no picture, since part of the request is missing.
  help: Plain requests work best, such as "How many cups are there?" or "Blur the people". For more, add an LLM with --provider.
  refers_to_nothing: What do you mean? Nothing before this says. Name it, as in "Draw boxes around the dogs".
  in_all: '{{ evidence | join(" ") }} That is {{ number }} in all.'
  not_found: I found no {{ things | words(0) }}.
  which_one: I found {{ boxes | tally }}, and the answer depends on which you mean. Name one, as in "the leftmost".
  nothing_hidden: I found no {{ things | words(0) }}, so nothing was hidden.
  nothing_to_crop: I found no {{ things | words(0) }}, so there is nothing to crop.
  no_text_on: I could read no text on the {{ things | words }}.
  not_a_number: '{{ evidence }} That is not a number to work with.'
  may_be_zero: '{{ evidence | join(" ") }} That may be zero, so I cannot divide by it.'
  hidden: I hid {{ value }} region{{ "s" if value != 1 }}.{{ " There is no face model, so I hid whole heads, generously." if
    heads_for_faces }}{% for each in missing %} I found no {{ each | words(0) }}.{% endfor %}{% if passed_over %} A model
    judged that {{ passed_over }} more {{ 'does' if passed_over == 1 else 'do' }} not fit your description. It can be wrong, so check
    what is still visible.{% endif %} Look it over before you publish it.
  caption: '{{ seen }}'
  plates: '{{ "The number plate reads" if texts | length == 1 else "The number plates read" }} {{ texts | join(", ") }}.'
  chosen: 'The classifier''s guess: {{ label }} ({{ percent }}%).'
  none_fits: None of those seems to fit. The nearest is "{{ label }}".
  odds: 'The classifier''s guess: "{{ label }}" fits with odds of {{ percent }}%.'
  described: '{{ words }} {{ things | words(1) }}'
  of_page: '{{ "Page " ~ number if number != "0" else "Last page" }}: {{ text }}'
  of_bills: "The file holds {{ bills | length }} bills.{% for each in bills %}{{ '\n' }}Page {{ each.page }}: {{ each.printed }}{% endfor\
    \ %}{{ '\nThe sum is %.2f.' % sum if sum is not none }}"
  too_few_items: I found fewer than two priced items to compare.
  mixed_currencies: "{{ evidence | join('\n') }}\nThey are in different currencies ({{ currencies | join(', ') }}), so I did not\
    \ combine them."
  other_currency: That is in {{ code }}, and I do not convert between currencies.
  no_date: '{{ "The date %s can be read in more than one way; set date_order." % printed if printed else "It records no date." }}'
  no_period: 'I cannot tell which days "{{ words }}" means. Give a month, a year or a date.'
  no_page: It has no page {{ number }}.
  named: '{{ names | listed ~ "." if names }}'
  of_part: As for {{ part }}, {{ text[:1] | lower ~ text[1:] }}
  no_files: No file meets that.
  no_sample: Attach one sample picture together with the folder.
  needs_video: This question is about a video, but none is attached.
  no_folder_edit: To edit every picture of a folder, run a batch. That is Start on the Batch tab, or `agent-app batch --annotate`.
  listed: '{{ names | join(", ") }}{{ " and %d more" % more if more }}'
  at_once: That is the most in view at once.
  surveyed: 'I went through {{ count }} file{{ "s" if count != 1 }}.{% if unreadable %} {{ unreadable | length }} could not be
    read: {{ unreadable | listed }}.{% endif %}{% if unsure %} {{ unsure | length }} gave no sure result and {{ "was" if unsure
    | length == 1 else "were" }} left out: {{ unsure | listed }}.{% endif %}{% if doubtful %} The evidence is mixed for {{ doubtful
    | length }}: {{ doubtful | listed }}.{% endif %}{% if partly_seen %} I saw only the first page or frame of {{ partly_seen
    | listed }}.{% endif %}{% if repeated %} I counted identical files once, and left out {{ repeated | listed }}.{% endif %}{% if
    passed_over %} {{ passed_over | length }} {{ "is not a picture" if passed_over | length
    == 1 else "are not pictures" }}: {{ passed_over | listed }}.{% endif %}'
  placeholder: calculate {{ expression }}

# The words for each choice. Answers use the first.
choices:
  relation:
    'on': ['on', on top of]
    inside: [in, inside]
    under: [under, below, beneath, underneath]
    above: [above, over]
    left_of: [left of, to the left of]
    right_of: [right of, to the right of]
    next_to: [next to, near, beside, by, at]
    behind: [behind]
    in_front_of: [in front of]
  side:
    left: [left, left side]
    right: [right, right side]
    top: [top]
    bottom: [bottom]
    middle: [middle, center]
  position:
    top: [top]
    bottom: [bottom]
    left: [left]
    right: [right]
    middle: [middle, center, centre]
    top_left: [top left, upper left]
    top_right: [top right, upper right]
    bottom_left: [bottom left, lower left]
    bottom_right: [bottom right, lower right]
  extreme:
    leftmost: [leftmost, far left]
    rightmost: [rightmost, far right]
    topmost: [topmost, highest]
    bottommost: [lowest, bottommost]
    largest: [largest, biggest]
    smallest: [smallest, tiniest]
  edge:
    leftmost: [left]
    rightmost: [right]
    topmost: [top]
    bottommost: [bottom]
  comparison:
    gt: [more than, over, above]
    ge: [at least, no fewer than]
    lt: [less than, fewer than, under, below]
    le: [at most, no more than]
    eq: [exactly]
  more:
    gt: [more]
    lt: [fewer, less]
  field:
    total: [total, grand total]
    subtotal: [subtotal]
    tax: [tax, VAT, GST]
    tip: [tip]
    discount: [discount]
    change: [change]
    paid: [payment, cash paid]
    amount_due: [amount due, balance due]
    currency: [currency]
    date: [date]
    due_date: [due date]
    merchant: [merchant, vendor]
    invoice_number: [invoice number, receipt number]
  aspect:
    colour: [colour]
    action: [action]
    kind: [kind]
    material: [material]
    place: [place]
    weather: [weather]
    anywhere: [at the bottom]
    of: [of]
  when:
    during: [in]
    before: [before]
    after: [after]
  grouping:
    by_merchant: [by merchant, per merchant, by vendor, per shop]
    by_day: [by day, per day]
    by_month: [by month, per month, each month]
    by_year: [by year, per year]
    by_currency: [by currency]
  style:
    short: [a short caption]
    long: [a detailed description]
    alt_text: [alt text]
    tags: [tags]

# Examples of each kind of slot. Users' recipes can use these kinds, and these fragments.
slots:
  number: ['2', '3', '4', '5', '1', '12', '15', '20', '100', '2.96', '14.29', '0.5', '1,200', one, two, three, four, five,
    ten, twenty]
  quote: [Hello, Draft, Sold, SALE, Happy birthday, total, exit, 'Sold, then gone', Do not copy, Summer 2026, Ada Lovelace, John Smith, My cat, For
      sale, count me in]
  ordinal: [first, second, third, fourth, 2nd, last]
  scene: [a child on a bridge, a glass of milk, two dogs playing in the snow, a red car parked by a lake, a plate of pasta, a man in
      a blue coat, people dancing at a wedding, a boat at sunset, a bowl of fruit on a table, an old castle, a girl with a kite]
  entry: [Chelsea, Liverpool, Maria, Brazil, the Lakers, Tom, Ajax]
  quantity: [points, goals, wins, votes, losses, medals]
  day: [Monday, Tuesday, Wednesday, Friday, Sunday]
  extreme_reading: [high, low, high temperature, humidity]
  opening: [A photo of, An image of, This shows, Here is]
  period: [March, January, July, December, '2023', '2025', March 2026, last month, this year, last year]
  reference: [image_1, image_2, image_3, image_12, IMG_0042.jpg, street.png]
  adjective: [red, blue, white, black, green, yellow, brown, wooden, small, big, empty, parked]
  description: [wearing hats, with hats, wearing glasses, holding a phone, sitting, with a beard, in red]
  colour: [red, white, black, yellow, blue]
  label: [member id, ref, batch, weight, room, qty, rounding, balance, policy no, seat, gate, name, terminal]
  expression: [2+2, (12+8)*3, 17 * 23, 144 / 12, 2^10, 3.5 + 4.25, 100 - 37, (3 + 4) * (5 - 2), 7x8, 12 x 12, 45÷9, 6×7,
    '1,200 * 3', 2**8 - 1, 3**4**2, sqrt(144), sqrt(2) * 10, 19.99*3, -5 + 12, 10 % 3, 1/3 + 1/6, ((2+3)*4)/5, 9-4*2, 12
      plus 30, 7 times 8, 100 divided by 4, 50 minus 8, 15% of 200, 20 percent of 80, the square root of 81, 2 to the power
      of 8, 9 squared, 6 multiplied by 7, 3 cubed, 5 plus 3 times 2, 250 * 18%, 17 mod 5, pi * 2^2, -(4+1), 8 over 2, twelve
      plus thirty, multiply 6 by 7, divide 90 by 4, add 12 and 30, $12.50 + $3, 'round(2.567, 1)']
  bound: [more than, over, above, at least, fewer than, less than, under, below, at most, no more than, exactly]

fragments:
  picture: [(the|this|this|my|that) (picture|image|photo|pic), (the|this) (photograph|shot|scene|frame|snapshot|attached
      image|uploaded photo)]
  in_picture: [in <picture>, on <picture>, here, in here, in it, in this]
  written: [<picture>, (the|this|my) (receipt|sign|document|page|label|screenshot|note|poster|scan|menu|invoice|bill|form|tag|card|screen|paper|letter|package)]
  both: ['(these|the|both) [two] (pictures|images|photos)', 'these [two]', they, <picture>]
  a: [a, an, any, some]
  every: [the, all the, all, every, each, any, all of the]
  on_paper: [(on|of|in|from|for) <written>, here, (shown|printed) (on|in) <written>]
  give: [what is, what's, what was, read, find, extract, get, give me, tell me, show me, I need, pull out]
  total: ['[grand|final] total [amount|price|cost|paid|amount paid|bill|charge|sum]', '[final] amount (paid|payable|charged)', final (amount|price)]
  write: ['(add|write|put|overlay|stamp|print) [the] [text|word|words|caption|label|title]']
  see: [is there, are there, (do|can) you see, does <picture> (have|show|contain), (if|whether) there (is|are)]
  left_or_right: ['[the] left [side] or [on|to] [the] right', '[the] right [side] or [on|to] [the] left']
  thing_name: [cup, apple, bottle, item, of them]
  opening: [please, '(can|could|would|will) you [please]', '(can|could) you [please] (tell me|check|let me know)', '[please]
      (tell me|let me know|check)[,]', '(hi|hey|hello|ok|okay|so|um|hmm|well|yo|now|sorry|excuse me|hi there)[,]', I (want|need|would
      like) to know, (I'd like|I'd love|I just want) to know, '(I wonder|I''m wondering|I was wondering|just curious,|just
      wondering,|quick question,|any idea|do you know)', (help me|I need you to|I want you to|go ahead and|kindly|just|pls|plz),
    '(quick one|quick question|one more thing|by the way|btw|also|now|next|alright|thanks|thank you)[,| -]', (is it possible
      to|are you able to|would you mind|would it be possible to|is there a way to|try to|can I|let's), (do you think|would
      you say|can you say|can you tell|could you tell|I'm curious|I was hoping you could|u know), '(can|could) u [tell me]',
    (would you mind telling me|could you please tell me|I need to find out|can someone tell me), '(look at|take a look at|have
      a look at|check) (this|the) (picture|image|photo) and [tell me]']
  closing: [', please', please, pls, ', thanks', thank you, '? Thanks', for me, 'for me, please', if you can, thx, real
      quick, exactly, if possible, '? Thank you', '? Please', if you don't mind, plz, ', would you say']
  joint: ['(, then|, and then| and|. Then|. Also,|, and also|;|,|. And| then|. After that,) ']
