version: 1

recipes:
  - name: count
    slots: {object: thing}
    ask:
      en:
        - how many {object} [are there] [<in_picture>]
        - how many {object} are <in_picture>
        - how many {object} (are there|are <in_picture>|is there|r there)
        - how many {object} (can|do) (you|u|I|we) (see|count|find|spot|detect|make out) [<in_picture>]
        - how many {object} (are|can be) (visible|shown|pictured|seen|present|depicted|found|counted|featured|displayed|captured) [<in_picture>]
        - how many {object} (appear|show up|are showing) [<in_picture>]
        - how many {object} does <picture> (have|show|contain)
        - how many {object} [are there] (in total|in all|altogether|total|overall)
        - (about|roughly|exactly|approximately) how many {object} [are there]
        - <in_picture>, how many {object} [are there]
        - how many {object} there are [<in_picture>]
        - count [<every>] {object} [<in_picture>]
        - (count|tally|count up|tally up|add up) [<every>] {object} [you can see]
        - (counting|count out|get a count of|do a count of) [<every>] {object} [<in_picture>]
        - count (how many|the number of) {object} [there are] [<in_picture>]
        - "[what is the|what's the|the] [total] (number|count|quantity|amount) of {object} [<in_picture>]"
        - (give me|get me|I need|I want|report|do) (a|the) (count|number|tally|headcount|total) of [the] {object}
        - "{object} count"
        - (#|no. of|# of|num of) {object}
        - "{object}, how many"
        - there are how many {object} [<in_picture>]
        - how many {object} (<picture> (shows|has|contains)|you (can see|see|count)|did you (find|count|see)|have we got|do (I|we) have|I've got) [here]
        - how many {object} (would you say|do you think|do you reckon) (there are|are <in_picture>)
        - how many {object} (is this|is that|are these|are in view|are we looking at|do there appear to be|exist)
        - what number of {object} (are there|are <in_picture>|can you see|are shown|are visible)
      zh:
        - "[<in_picture>]有(几|多少)<a>{object}"
        - <in_picture>有(几|多少)<a>{object}
        - "[<in_picture>]有多少{object}"
        - "[<in_picture>](一共|总共|共|到底|大概)有(几<a>|多少<a>|多少){object}"
        - "[<in_picture>](能看到|可以看到|出现了|看得到|拍到了|你看到了)(几|多少)<a>{object}"
        - (几|多少)<a>{object}
        - (数一数|数一下|数数|数下|统计一下|统计|清点一下)[<in_picture>][有](几|多少)<a>{object}
        - (数一数|数一下|数数|数下|统计一下|统计|计算)[<in_picture>][的]{object}[的数量|的个数|数量]
        - "[<in_picture>][的]{object}[一共|总共]有(几<a>|多少<a>|多少)"
        - "[<in_picture>]{object}(的数量|的个数|数量|的数目|总数)[是多少|有多少|是几]"
    steps:
      - &count
        thought: {en: "I need to count the {{ object | plain }}.", zh: "我需要数出{{ object }}的数量。"}
        action: CountGivenObject
        input: {image: "{{ image }}", text: "{{ object | plain }}"}
        sample: {text: "3", value: 3}
    answer:
      en: >-
        {% set count = steps[0].value %}{% set parts = steps[0].boxes | tally %}
        I found {{ count or "no" }} {{ object | noun(count) }}{% if "," in parts %} ({{ parts }}){% endif %}.
      zh: >-
        {% set parts = steps[0].boxes | tally %}
        图中{{ object }}的数量是 {{ steps[0].value }}{% if "、" in parts %}（{{ parts }}）{% endif %}。
    value: steps[0].value
    combine: values | sum
    or_look: true
    in_english: How many {{ object | english | plural }} are there?
    example:
      question: {en: How many bottles are there?, zh: 图里有几个瓶子？}
      slots: {object: {en: bottles, zh: 瓶子}}

  - name: count_against
    slots: {bound: bound, limit: number, object: thing}
    ask:
      en:
        - (are|is) there {bound} {limit} {object} [<in_picture>]
        - (does <picture> (have|show|contain)|(do|can) you see|do (I|we) have|(if|whether) there are) {bound} {limit} {object} [<in_picture>]
        - are {bound} {limit} {object} (visible|shown|present|<in_picture>)
      zh:
        - "[<in_picture>](有没有|是否有|是不是有|有){bound}{limit}<a>{object}[吗]"
        - "[<in_picture>][是不是|是否]{bound}有{limit}<a>{object}[吗]"
        - "[<in_picture>][的]{object}[的数量|数量][有没有|是不是|是否|是]{bound}[有]{limit}<a>[吗]"
    steps:
      - *count
      - thought: {en: I compare the count with the number., zh: 再比较数量。}
        action: Calculator
        input: {expression: "{{ steps[0].value }} {{ bound | sign }} {{ limit }}"}
        sample: {text: "True", value: true}
    answer:
      en: >-
        {{ "Yes" if steps[1].value else "No" }}. I found {{ steps[0].value or "no" }} {{ object | noun(steps[0].value) }}.
      zh: '{{ "是的" if steps[1].value else "不是" }}。{{ object }}的数量是 {{ steps[0].value }}。'
    value: steps[1].value
    or_look: true

  # English says where after the thing, so `count` covers it. Chinese says it first.
  - name: count_at
    slots: {other: thing, object: thing}
    ask:
      zh: ["[<in_picture>]{other}(上|上面)[一共]有(几<a>|多少<a>|多少){object}"]
    steps:
      - thought: 我需要数出{{ other }}上的{{ object }}。
        action: CountGivenObject
        input: {image: "{{ image }}", text: "{{ other }}上的{{ object }}"}
        sample: {text: "3", value: 3}
    answer: "{{ other }}上{{ object }}的数量是 {{ steps[0].value }}。"
    value: steps[0].value
    combine: values | sum
    or_look: true
    in_english: How many {{ object | english | plural }} are on the {{ other | english }}?

  - name: count_both
    slots: &pair {object: thing, other: thing}
    ask:
      en:
        - how many {object} and [how many] {other} [are there] [<in_picture>]
        - how many {object} and {other} (can you see|are <in_picture>|in total|are there altogether)
        - count [the] {object} and [the] {other} [<in_picture>]
      zh:
        - "[<in_picture>][一共|分别]有(几|多少)<a>{object}(和|，|、)[(几|多少)<a>]{other}"
        - "[<in_picture>]{object}(和|跟|与){other}(各|分别|一共|总共)有(几<a>|多少)"
        - (数一下|数数|统计)[<in_picture>的]{object}和{other}
    # In "cups and bowls on the table" and "red cups and bowls", the extra words may be meant for both.
    only_if: >-
      (object | phrase).is_placed == (other | phrase).is_placed
      and ((object | phrase).is_bare or not (other | phrase).is_bare)
    steps: &count_each
      - *count
      - thought: {en: "Now I count the {{ other }}.", zh: "再数出{{ other }}的数量。"}
        action: CountGivenObject
        input: {image: "{{ image }}", text: "{{ other }}"}
        sample: {text: "1", value: 1}
    answer:
      en: >-
        I found {{ steps[0].value }} {{ object | noun(steps[0].value) }}
        and {{ steps[1].value }} {{ other | noun(steps[1].value) }}.
      zh: "{{ object }}的数量是 {{ steps[0].value }}，{{ other }}的数量是 {{ steps[1].value }}。"
    # An object that is both, such as a dog and an animal, counts once.
    value: (steps[0].boxes + steps[1].boxes) | map("corners") | unique | list | length
    combine: values | sum
    or_look: true

  - name: more_than
    slots: *pair
    ask:
      en:
        - are there more {object} than [there are] {other} [<in_picture>]
        - (do you see|does <picture> have|does <picture> show|is there|<picture> has|there are) more {object} (than|then) {other} [<in_picture>]
        - (if|whether) there are more {object} than {other}
        - do [the] {object} outnumber [the] {other} [<in_picture>]
        - is the number of {object} (greater|higher|larger|bigger|more) than the number of {other}
        - more {object} than {other} [<in_picture>]
      zh:
        - "[<in_picture>][的]{object}[是不是|是否]比{other}[更|要]多[吗]"
        - "[<in_picture>]{object}[的数量|数量][是否|是不是](多于|超过|大于){other}[吗]"
        - 是不是{object}[的数量|数量]比{other}多
    only_if: &both_or_neither_placed (object | phrase).is_placed == (other | phrase).is_placed
    steps: *count_each
    answer:
      en: >-
        {{ "Yes" if steps[0].value > steps[1].value else "No" }}.
        I found {{ steps[0].value }} {{ object | noun(steps[0].value) }}
        and {{ steps[1].value }} {{ other | noun(steps[1].value) }}.
      zh: >-
        {{ "是的" if steps[0].value > steps[1].value else "不是" }}。{{ object }}的数量是
        {{ steps[0].value }}，{{ other }}的数量是 {{ steps[1].value }}。
    value: steps[0].value > steps[1].value
    or_look: true
    in_english: Are there more {{ object | english | plural }} than {{ other | english | plural }}?
    example:
      question: {en: Are there more cups than bowls?, zh: 杯子比碗多吗？}
      slots: {object: {en: cups, zh: 杯子}, other: {en: bowls, zh: 碗}}

  - name: fewer_than
    slots: *pair
    ask:
      en:
        - are there (fewer|less) {object} than [there are] {other} [<in_picture>]
        - (do you see|does <picture> have|does <picture> show|is there) (fewer|less) {object} than {other}
        - (if|whether) there are (fewer|less) {object} than {other}
        - are [the] {object} outnumbered by [the] {other}
        - is the number of {object} (smaller|lower|less) than the number of {other}
        - (fewer|less) {object} than {other} [<in_picture>]
      zh:
        - "[<in_picture>][的]{object}[是不是|是否]比{other}[更|要]少[吗]"
        - "[<in_picture>]{object}[的数量|数量][是否|是不是](少于|小于){other}[吗]"
        - 是不是{object}[的数量|数量]比{other}少
    only_if: *both_or_neither_placed
    steps: *count_each
    answer:
      en: >-
        {{ "Yes" if steps[0].value < steps[1].value else "No" }}.
        I found {{ steps[0].value }} {{ object | noun(steps[0].value) }}
        and {{ steps[1].value }} {{ other | noun(steps[1].value) }}.
      zh: >-
        {{ "是的" if steps[0].value < steps[1].value else "不是" }}。{{ object }}的数量是
        {{ steps[0].value }}，{{ other }}的数量是 {{ steps[1].value }}。
    value: steps[0].value < steps[1].value
    or_look: true
    in_english: Are there fewer {{ object | english | plural }} than {{ other | english | plural }}?

  - name: as_many_as
    slots: *pair
    ask:
      en:
        - are there as many {object} as {other} [<in_picture>]
        - (is|are) there (the same|an equal) number of {object} (and|as) {other}
        - is the number of {object} (equal to|the same as) the number of {other}
      zh:
        - "[<in_picture>]{object}(和|跟|与){other}[的数量][是不是](一样多|相同|相等)[吗]"
    only_if: *both_or_neither_placed
    steps: *count_each
    answer:
      en: >-
        {{ "Yes" if steps[0].value == steps[1].value else "No" }}.
        I found {{ steps[0].value }} {{ object | noun(steps[0].value) }}
        and {{ steps[1].value }} {{ other | noun(steps[1].value) }}.
      zh: >-
        {{ "是的" if steps[0].value == steps[1].value else "不是" }}。{{ object }}的数量是
        {{ steps[0].value }}，{{ other }}的数量是 {{ steps[1].value }}。
    value: steps[0].value == steps[1].value
    or_look: true

  - name: which_is_more
    slots: *pair
    ask:
      en:
        - are there more {object} or [more] {other} [<in_picture>]
        - (which|what) (are|is) there more of[ <in_picture>](,|:) {object} or {other}
        - which (is|are) more (numerous|common|frequent)[ <in_picture>](,|:) {object} or {other}
        - (which do you see more of,|which appears more often,|does <picture> have more|more) {object} or {other}
        - "{object} (or|vs|versus) {other}, which (is more|are there more of|has more|is more numerous)"
        - (between|of|out of) [the] {object} and [the] {other}, which (is|are) (there more of|more numerous|more common)
        - "{object} (or|vs|versus) {other}, which has the (higher|larger|bigger) (count|number)"
        - compare the (number|numbers|count|counts) of {object} (and|with|to|vs) {other} [<in_picture>]
      zh:
        - "[<in_picture>][是]{object}多[，]还是{other}多"
        - "[<in_picture>]{object}(和|跟|与){other}[，](哪个|哪种|谁|哪一个)[数量][更|比较]多"
        - (哪个|哪种)[更]多，{object}还是{other}
        - (比较|比较一下|对比一下)[<in_picture>]{object}(和|与){other}的数量
    only_if: *both_or_neither_placed
    steps: *count_each
    answer:
      en: >-
        {% set first, second = steps[0].value, steps[1].value %}
        {{ "Neither" if first == second else "There are more " ~ (object if first > second else other) | noun(2) }}.
        I found {{ first }} {{ object | noun(first) }} and {{ second }} {{ other | noun(second) }}.
      zh: >-
        {% set first, second = steps[0].value, steps[1].value %}
        {{ "一样多" if first == second else (object if first > second else other) ~ "更多" }}。{{ object }}的数量是
        {{ first }}，{{ other }}的数量是 {{ second }}。
    value: none if steps[0].value == steps[1].value else object if steps[0].value > steps[1].value else other
    or_look: true
    in_english: Are there more {{ object | english | plural }} or more {{ other | english | plural }}?

  - name: how_many_more
    slots: *pair
    ask:
      en:
        - how many more {object} [are there] than {other} [<in_picture>]
        - how many more {object} than {other} (are there|do you see|are <in_picture>)
      zh:
        - "[<in_picture>]{object}比{other}多(几<a>|多少|多少<a>)"
    steps:
      - *count
      - thought: {en: "Now I count the {{ other }}.", zh: "再数出{{ other }}的数量。"}
        action: CountGivenObject
        input: {image: "{{ image }}", text: "{{ other }}"}
        sample: {text: "1", value: 1}
      - thought: {en: I subtract one count from the other., zh: 把两个数量相减。}
        action: Calculator
        input: {expression: "{{ steps[0].value }} - {{ steps[1].value }}"}
        sample: {text: "2", value: 2}
    answer:
      en: >-
        The difference is {{ steps[2].value }}. I found {{ steps[0].value }} {{ object | noun(steps[0].value) }}
        and {{ steps[1].value }} {{ other | noun(steps[1].value) }}.
      zh: "相差 {{ steps[2].value }}。{{ object }}的数量是 {{ steps[0].value }}，{{ other }}的数量是 {{ steps[1].value }}。"
    value: steps[2].value
    or_look: true
    example:
      question: {en: How many more chairs than beds are there?, zh: 椅子比床多几个？}
      slots: {object: {en: chairs, zh: 椅子}, other: {en: beds, zh: 床}}

  - name: which_picture_has_more
    images: 2
    slots: {object: thing}
    ask:
      en:
        - which (picture|image|photo|one|pic) (has|shows|contains) (more|the most) {object}
        - which of (these|the) [two] [pictures|images|photos] (has|shows|contains) more {object}
        - in which (picture|image|photo) are there more {object}
        - compare the number of {object} in (the two|both|these) (pictures|images|photos)
      zh:
        - "[这两张图][中|里]哪[一]张[图|图片|照片][里|中][的]{object}[更|比较]多"
        - 哪[一]张[图|图片|照片][里]有更多[的]{object}
    steps:
      - *count
      - thought: {en: Now I count them in the other picture., zh: 再数另一张图。}
        action: CountGivenObject
        input: {image: "{{ images[1] }}", text: "{{ object | plain }}"}
        sample: {text: "1", value: 1}
    answer:
      en: >-
        {% set first, second = steps[0].value, steps[1].value %}
        {{ "Neither" if first == second else images[0 if first > second else 1] }} has more {{ object | noun(2) }}.
        I found {{ first }} in {{ images[0] }} and {{ second }} in {{ images[1] }}.
      zh: >-
        {% set first, second = steps[0].value, steps[1].value %}
        {{ "两张图一样多" if first == second else images[0 if first > second else 1] ~ " 里的" ~ object ~ "更多" }}。{{
        images[0] }} 里是 {{ first }}，{{ images[1] }} 里是 {{ second }}。
    value: none if steps[0].value == steps[1].value else images[0 if steps[0].value > steps[1].value else 1]
    example:
      question: {en: Which picture has more birds?, zh: 哪张图里的鸟更多？}
      slots: {object: {en: birds, zh: 鸟}}
