version: 1

fragments:
  left_or_right:
    en: ["[the] left [side] or [on|to] [the] right", "[the] right [side] or [on|to] [the] left"]
  see:
    en: [is there, are there, (do|can) you see, does <picture> (have|show|contain), (if|whether) there (is|are)]

recipes:
  - name: is_there
    slots: {object: thing}
    ask:
      en:
        - is there (a|an|a|any) {object} [<in_picture>]
        - are there [any] {object} [<in_picture>]
        - is there {object} <in_picture>
        - (is|are) there [<a>] {object} (anywhere|somewhere|at all|visible|present) [<in_picture>]
        - (do|can) (you|u) (see|spot|find|detect|notice) [<a>] {object} [anywhere] [<in_picture>]
        - does (<picture>|this|it) (have|contain|show|include|feature) [<a>] {object} [in it]
        - (is|are) [<a>|the] {object} (visible|present|shown|pictured) [<in_picture>]
        - (is|are) (<a>|the) {object} in <picture>
        - (does|do) [<a>] {object} (appear|show up|exist) [<in_picture>]
        - can <a> {object} be (seen|found) [<in_picture>]
        - (if|whether) (there is|there's|there are) [<a>] {object} [<in_picture>]
        - (check|see|tell me|confirm|verify) (if|whether) (<picture> (has|contains)|you can see|there is) [<a>] {object}
        - (any|got any|see any|any sign of a|check for) {object} [<in_picture>]
        - (do you happen to (see|notice|spot)|did I (get|catch|capture)) <a> {object} [<in_picture>]
        - "[<a>] {object} [<in_picture>], yes or no"
        - is there at least one {object} [<in_picture>]
        - is there <a> {object} [<in_picture>](, yes or no| or not)
      zh:
        - "[<in_picture>]有{object}(吗|么|没|没有)"
        - <in_picture>有[一<a>]{object}吗
        - "[<in_picture>]{object}有(吗|没有)"
        - "[<in_picture>](有没有|有木有|是否有|是不是有|有无)[一<a>]{object}"
        - "[<in_picture>](是否|有没有)(存在|包含|出现|拍到|出现了){object}"
        - "[<in_picture>][你](能看到|看得到|看到|能看见|能找到|拍到|出现){object}[了]吗"
        - <picture>(包含|含有|存在){object}吗
        - "{object}(在不在|是否在|有没有出现在)<picture>(里|中)"
        - (判断|确认|检查)[一下]<in_picture>(是否有|有没有){object}
    steps:
      - &find
        thought: {en: "I need to look for the {{ object }}.", zh: "我需要在图中寻找{{ object }}。"}
        action: TextToBbox
        input: {image: "{{ image }}", text: "{{ object | plain }}"}
        sample:
          text: bicycle (40, 120, 310, 400)
          value: 1
          boxes: [{label: bicycle, score: 0.98, box: [40, 120, 310, 400]}]
    answer:
      en: >-
        {% if steps[0].boxes %}Yes, I found {{ steps[0].boxes | tally }}.
        {% else %}No, I found no {{ object | noun(0) }}.{% endif %}
      zh: "{% if steps[0].boxes %}有，找到了{{ steps[0].boxes | tally }}。{% else %}没有找到{{ object }}。{% endif %}"
    value: steps[0].boxes | length > 0
    combine: true in values
    or_look: true
    in_english: Is there a {{ object | english }} in the image?
    example:
      question: {en: Is there a bicycle?, zh: 图里有自行车吗？}
      slots: &bicycle {object: {en: bicycle, zh: 自行车}}

  - name: is_there_both
    slots: &pair {object: thing, other: thing}
    ask:
      en:
        - <see> [both] [<a>] {object} and [<a>] {other} [<in_picture>]
      zh: ["[<in_picture>][同时]有{object}(和|跟){other}吗", "[<in_picture>](有没有|是否有|是否同时有){object}(和|跟){other}"]
    # In "a black bag or case" and "a fork or spoon on the plate", the extra words may be meant for both.
    only_if: &plain_pair >-
      [object, other] | map("phrase") | selectattr("is_bare") | selectattr("is_understood") | list | length == 2
    steps: &find_each
      - *find
      - thought: {en: "Now I look for the {{ other }}.", zh: "再寻找{{ other }}。"}
        action: TextToBbox
        input: {image: "{{ image }}", text: "{{ other | plain }}"}
        sample: {text: No car found., value: 0}
    answer:
      en: >-
        {{ "Yes" if steps[0].boxes and steps[1].boxes else "No" }}.
        I found {{ steps[0].boxes | tally or "no " ~ object | noun(0) }}
        and {{ steps[1].boxes | tally or "no " ~ other | noun(0) }}.
      zh: >-
        {{ "都有" if steps[0].boxes and steps[1].boxes else "没有都找到" }}。{{ object }}的数量是
        {{ steps[0].boxes | length }}，{{ other }}的数量是 {{ steps[1].boxes | length }}。
    value: steps[0].boxes | length > 0 and steps[1].boxes | length > 0
    or_look: true

  - name: is_there_either
    slots: *pair
    ask:
      en:
        - <see> [either] [<a>] {object} or [<a>] {other} [<in_picture>]
      zh: ["[<in_picture>]有{object}(或|或者){other}吗", "[<in_picture>](有没有|是否有){object}(或|或者){other}"]
    only_if: *plain_pair
    steps: *find_each
    answer:
      en: >-
        {{ "Yes" if steps[0].boxes or steps[1].boxes else "No" }}.
        I found {{ steps[0].boxes | tally or "no " ~ object | noun(0) }}
        and {{ steps[1].boxes | tally or "no " ~ other | noun(0) }}.
      zh: >-
        {{ "有" if steps[0].boxes or steps[1].boxes else "都没有找到" }}。{{ object }}的数量是
        {{ steps[0].boxes | length }}，{{ other }}的数量是 {{ steps[1].boxes | length }}。
    value: (steps[0].boxes + steps[1].boxes) | length > 0
    combine: true in values
    or_look: true

  - name: where
    slots: {object: thing}
    ask:
      en:
        - where (is|are|r) [the|the|my] {object} [<in_picture>]
        - (where's|wheres|where is|where are all) the {object} [located|at|positioned] [<in_picture>]
        - where <in_picture> (is|are) the {object}
        - where (can I find|do you see|can I see) (the|a) {object} [<in_picture>]
        - "[show me] where the {object} (is|are) [located] [<in_picture>]"
        - (find|locate|spot|detect|look for|search for|pinpoint) [<every>] {object} [<in_picture>]
        - (find|locate|show me|point out|point to|point me to) (the|my) {object} [<in_picture>]
        - "[what is|what's|what are|give me|get|find|I need] the (position|location|coordinates|bounding box|bbox) of the {object}"
        - (location|position|coordinates|bbox|bounding boxes) (of|for) [<every>] {object}
        - "{object} (location|position|coordinates|where)"
        - "[in] (which|what) part of <picture> (is|has|shows) the {object} [in]"
        - where (should I look to find|would I find|exactly is|in the frame is) the {object}
        - whereabouts is the {object} [<in_picture>]
      zh:
        - "[<in_picture>的|那<a>|我的]{object}在(哪里|哪|哪儿|什么位置|什么地方|哪个位置|哪边)"
        - "{object}在<picture>[中|里][的](哪里|什么位置|哪个位置|哪个地方|哪一部分)"
        - (找出|找到|找一下|找找|定位|定位一下|指出|检测|查找|找)[<in_picture>的][<every>]{object}[的位置|在哪]
        - "[给出|返回][<in_picture>]{object}的(位置|坐标|边界框|具体位置)[是什么|在哪|是多少]"
        - "[<in_picture>](哪里|哪儿|哪个位置)有{object}"
        - 把[<in_picture>的]{object}找出来
    steps: [*find]
    answer:
      en: >-
        {% set boxes = steps[0].boxes %}
        {% if boxes %}I found {{ boxes | tally }}, at {{ boxes | map("corners") | join(", ") }}.
        {% else %}I found no {{ object | noun(0) }}.{% endif %}
      zh: >-
        {% set boxes = steps[0].boxes %}
        {% if boxes %}找到了{{ boxes | tally }}，位置是 {{ boxes | map("corners") | join("、") }}。
        {% else %}没有找到{{ object }}。{% endif %}
    or_look: true
    in_english: Where is the {{ object | english }}?
    example:
      question: {en: Where is the bicycle?, zh: 自行车在哪里？}
      slots: *bicycle

  - name: which_side
    slots: {object: thing}
    ask:
      en:
        - "[on] (which|what) side [of <picture>] (is|are) the {object} [on] [<left_or_right>]"
        - (is|are) the {object} (on|to) <left_or_right> [side|part] [of <picture>]
      zh: ["[<in_picture>的]{object}[是]在[<picture>的](左边还是[在]右边|右边还是[在]左边|哪一侧)"]
    steps:
      - *find
      - when: steps[0].boxes
        thought: {en: Now I need the picture's width., zh: 再看图片的宽度。}
        action: ImageInfo
        input: {image: "{{ image }}"}
        sample: {text: 640x480 pixels, value: {width: 640, height: 480}}
    answer:
      en: >-
        {% if steps[1] %}I found {{ steps[0].boxes | tally }},
        on the {{ steps[0].boxes | sides(steps[1].value.width) | join(" and the ") }}.
        {% else %}I found no {{ object | noun(0) }}.{% endif %}
      zh: >-
        {% if steps[1] %}找到了{{ steps[0].boxes | tally }}，在{{ steps[0].boxes | sides(steps[1].value.width) | join("和")
        | replace("left", "左边") | replace("right", "右边") }}。{% else %}没有找到{{ object }}。{% endif %}
    value: steps[0].boxes | sides(steps[1].value.width) | join(" and ") if steps[1] else none
    or_look: true

  - name: draw
    makes: edit
    slots: {object: thing}
    ask:
      en:
        - (draw|put|add|place) (a box|boxes|a bounding box|bounding boxes) (around|round|on|over|for) [<every>] {object}
        - (draw|put) (a rectangle|rectangles|a frame|a square|bboxes|an outline) (around|round|on) <every> {object} [<in_picture>]
        - (mark|highlight|outline|box|circle|annotate|label|frame) [<every>] {object} [<in_picture>]
        - (mark|highlight|outline|show|surround) <every> {object} [<in_picture>] with (a box|boxes|a rectangle|bounding boxes)
        - (find|locate|detect) <every> {object} and (draw a box around it|draw boxes around them|mark them|box it)
        - (show me|give me|return) <picture> with <every> {object} (boxed|marked|highlighted|outlined|circled)
        - (I want|I need|I'd like) (a box|boxes) [drawn] around <every> {object}
      zh:
        - (框出|标出|圈出|标记|标注|画出|标记出|标注出|框选|框一下)[<in_picture>的][<every>]{object}[的位置]
        - "[用框|用方框|用矩形框]把[<in_picture>的][<every>]{object}[都][用框](框出来|标出来|圈出来|框起来|圈起来|标记出来|标注出来)"
        - (给|为)[<in_picture>的][<every>]{object}[都](画|加|打)[上|个|一个](框|方框|边框|边界框|矩形框)
        - 在[<every>]{object}(周围|上|外面)画[个|一个|上](框|方框|矩形)
        - (用框|用方框|画框|画个框)(标出|框出|框住)[<every>]{object}
    steps:
      - *find
      - &draw
        when: steps[0].boxes
        thought: {en: Now I draw the boxes., zh: 现在把框画出来。}
        action: DrawBox
        input: {image: "{{ image }}", bbox: "{{ steps[0].text }}"}
        sample: {text: Made image_2., images: [image_2]}
    answer:
      en: >-
        {% if steps[1] %}I marked {{ steps[0].boxes | tally }} in {{ steps[1].images[0] }}.
        {% else %}I found no {{ object | noun(0) }}, so there is nothing to draw.{% endif %}
      zh: >-
        {% if steps[1] %}已在 {{ steps[1].images[0] }} 中框出{{ steps[0].boxes | tally }}。
        {% else %}没有找到{{ object }}，所以没有画框。{% endif %}
    value: steps[0].boxes | length
    combine: values | sum
    example:
      question: {en: Draw a box around the bicycle., zh: 把自行车框出来。}
      slots: *bicycle

  - name: list_objects
    ask:
      en:
        - (what|which) (objects|things|items) (are there|are <in_picture>|are visible|are present|appear <in_picture>)
        - (what|which) (objects|things|items|stuff) (can|do) you (see|detect|find|recognize|identify) [<in_picture>]
        - (list|name|detect|identify|find|enumerate|list out) [all|the|all the] (objects|things|items) [<in_picture>]
        - (list|name|detect|identify) (everything|every object|each item|what) [you can see|you see] [<in_picture>]
        - (give me|make|I need) (a list|an inventory) of [all] [the] (objects|things|items) [<in_picture>]
        - (objects|object list|list of objects) [<in_picture>]
        - (what|which) objects does <picture> (contain|have|show)
        - what are [all] the (objects|things|items) <in_picture>
        - "[run|do] object detection [on <picture>]"
      zh:
        - "[<in_picture>][都]有(哪些|什么|些什么|啥)(物体|东西|物品|对象)"
        - (列出|列举|检测|识别|找出|列一下|检测一下)[<in_picture>][的][所有|全部][的](物体|东西|物品|目标|对象)
        - "[<in_picture>](能看到|包含|出现了|能识别出)(哪些|什么)(物体|东西|物品)"
        - 把<in_picture>的(物体|东西|物品)[都](列出来|列一下|列个清单)
        - "[做|进行](目标检测|物体检测)"
    steps:
      - &detect
        thought: {en: I need to detect the objects., zh: 我需要检测图中的物体。}
        action: ObjectDetection
        input: {image: "{{ image }}"}
        sample:
          text: dog (12, 80, 200, 310); frisbee (220, 40, 290, 90)
          value: {dog: 1, frisbee: 1}
          boxes: [{label: dog, score: 0.99, box: [12, 80, 200, 310]}, {label: frisbee, score: 0.9, box: [220, 40, 290, 90]}]
    answer:
      en: I found {{ steps[0].boxes | tally or "none of the objects that the detector knows" }}.
      zh: "{% if steps[0].boxes %}图中有{{ steps[0].boxes | tally }}。{% else %}没有找到检测器认识的物体。{% endif %}"
    value: steps[0].value
    or_look: true
    in_english: What objects are in the image?
    example:
      question: {en: What objects are there?, zh: 图里有哪些物体？}

  - name: draw_all
    makes: edit
    ask:
      en:
        - (draw|put|add) [the] (boxes|bounding boxes) [(around|on) (everything|all objects|every object|the objects)]
        - (mark|highlight|box|annotate|label|outline) (everything|all objects|all the objects|every object) [<in_picture>]
        - (detect|find) [all] [the] objects and draw [bounding] boxes [around them]
        - annotate <picture>
      zh:
        - (框出|标出|标注|圈出)[<in_picture>][的](所有|全部)[的](物体|东西|物品|目标)
        - 把[<in_picture>][的][所有](物体|东西|物品)[都](框出来|标出来)
        - (画出|画上)[所有](检测框|边界框)
    steps: [*detect, *draw]
    answer:
      en: >-
        {% if steps[1] %}I marked {{ steps[0].boxes | tally }} in {{ steps[1].images[0] }}.
        {% else %}I found none of the objects that the detector knows, so there is nothing to draw.{% endif %}
      zh: >-
        {% if steps[1] %}已在 {{ steps[1].images[0] }} 中框出{{ steps[0].boxes | tally }}。
        {% else %}没有找到检测器认识的物体，所以没有画框。{% endif %}
    value: steps[0].value
