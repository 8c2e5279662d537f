version: 1

recipes:
  - name: blur
    makes: edit
    slots: {object: thing}
    ask:
      en:
        - (blur|blur out|hide|pixelate|anonymize|anonymise|censor|redact|obscure|mask out|cover up) [<every>|his|her|their|my] {object} [<in_picture>]
        - (blur|hide|pixelate|censor) [<every>] {object} (out|for privacy|before I publish it|before I post it)
        - (I want|I need|I'd like) <every> {object} (blurred|hidden|pixelated) [out]
        - make <every> {object} (unrecognizable|unrecognisable|blurry|anonymous)
        - (put|apply|add) (a blur|a mosaic|blur) (on|over|to) [<every>] {object}
      zh:
        - (把|将)[<in_picture>的][<every>]{object}[都](模糊|模糊掉|模糊处理|打码|打上马赛克|遮住|遮挡|隐藏|隐藏起来)
        - (模糊|遮住|遮挡|隐藏|打码)[掉|一下][<in_picture>的][<every>]{object}
        - (给|对)[<in_picture>的][<every>]{object}[都](打码|打马赛克|打上马赛克|做模糊处理|加马赛克)
    steps:
      - thought: {en: "I need to hide the {{ object }}.", zh: "我需要遮住{{ object }}。"}
        action: Blur
        input: {image: "{{ image }}", text: "{{ object | plain }}"}
        sample: &hidden {text: Hid 2 regions. Made image_2., value: 2, images: [image_2]}
    answer: &hid
      en: >-
        I hid {{ steps[0].value }} region{{ "s" if steps[0].value != 1 }} in {{ steps[0].images[0] }}.{{
        " There is no face model, so I hid whole people." if "no face model" in steps[0].text }}
        Look it over before you publish it.
      zh: >-
        已在 {{ steps[0].images[0] }} 中遮住 {{ steps[0].value }} 个区域。{{
        "没有人脸模型，所以遮住了整个人。" if "no face model" in steps[0].text }}发布前请再检查一遍。
    value: steps[0].value
    combine: values | sum
    example:
      question: {en: Blur the people., zh: 把人打码。}
      slots: {object: {en: people, zh: 人}}

  - name: blur_text
    makes: edit
    ask:
      en: ["(blur|blur out|hide|pixelate|censor|redact) [all] [the] (text|writing|words) [(in|on) <written>]"]
      zh: ["(把|给)[<written>(里|中|上)的][所有]文字[都](模糊掉|打码|遮住)", "(模糊|遮住)[所有]文字"]
    steps:
      - thought: {en: I need to hide the text., zh: 我需要遮住文字。}
        action: Blur
        input: {image: "{{ image }}", text: text}
        sample: *hidden
    answer: *hid
    value: steps[0].value
    combine: values | sum

  - name: crop
    makes: view
    slots: {object: thing}
    ask:
      en:
        - (crop|crop to|crop around|crop out|zoom in on|zoom to) [the] {object} [<in_picture>]
        - crop (<picture>|this|it) [down] (to|around) [just|only] the {object}
        - (give me|make) a (crop|close-up) of the {object}
      zh:
        - (裁剪|裁出|裁剪出|截取|截出|放大)[<in_picture>的][那<a>]{object}
        - 把[<in_picture>的][那<a>]{object}(裁剪出来|裁出来|截出来|裁下来|放大)
        - 把<picture>(裁剪|裁)(到|成)(只剩|只有|只留)[下]{object}
    steps:
      - thought: {en: "I need to find the {{ object }}.", zh: "我需要先找到{{ object }}。"}
        action: TextToBbox
        input: {image: "{{ image }}", text: "{{ object | plain }}"}
        sample: {text: "dog (12, 80, 200, 310)", boxes: [{label: dog, score: 0.99, box: [12, 80, 200, 310]}]}
      - when: steps[0].boxes
        thought: {en: Now I cut that box out., zh: 再把这个区域裁出来。}
        action: Crop
        input: {image: "{{ image }}", bbox: "{{ steps[0].boxes | around }}"}
        sample: {text: Made image_2., images: [image_2]}
    answer:
      en: >-
        {% if steps[1] %}I cropped the picture to {{ steps[0].boxes | tally }}, in {{ steps[1].images[0] }}.
        {% else %}I found no {{ object | noun(0) }}, so there is nothing to crop.{% endif %}
      zh: "{% if steps[1] %}已把{{ object }}裁剪为 {{ steps[1].images[0] }}。{% else %}没有找到{{ object }}，所以没有裁剪。{% endif %}"
    example:
      question: {en: Crop the dog., zh: 把狗裁出来。}
      slots: &dog {object: {en: dog, zh: 狗}}

  - name: cut_out
    makes: view
    slots: {object: thing}
    ask:
      en:
        - (segment|cut out|isolate|extract) [<every>] {object} [from the background|<in_picture>]
        - cut <every> {object} out [of <picture>]
        - "[give me|make|create|I need] a [segmentation] (mask|cut-out|cutout) (of|for) <every> {object}"
        - remove the background (around|behind|from) the {object}
      zh:
        - (分割|分割出|抠出)[<in_picture>的][<every>]{object}
        - 把[<in_picture>的][<every>]{object}(抠出来|分割出来|从背景中分离出来)
        - (生成|给出){object}的(掩码|蒙版)
    steps:
      - thought: {en: "I need a mask of the {{ object }}.", zh: "我需要{{ object }}的掩码。"}
        action: SegmentObject
        input: {image: "{{ image }}", text: "{{ object | plain }}"}
        sample: {text: The mask covers 20% of the image. Made image_2. Made image_3., images: [image_2, image_3]}
    answer:
      en: The mask is {{ steps[0].images[0] }}, and the cut-out is {{ steps[0].images[1] }}.
      zh: 掩码是 {{ steps[0].images[0] }}，抠图是 {{ steps[0].images[1] }}。
    example:
      question: {en: Cut out the dog., zh: 把狗抠出来。}
      slots: *dog

  - name: add_text
    makes: edit
    slots: {words: quote}
    ask:
      en:
        - <write> {words} [(on|to|onto|over) (<picture>|it)]
        - (caption|label|watermark) (<picture>|it) [with] {words}
      zh: ["[在<picture>(上|里|中)|给<picture>]<write>{words}", "把{words}(写|加)(在|到)<picture>(上|里)"]
    steps:
      - thought: &write {en: I need to write on the picture., zh: 我需要在图上写字。}
        action: AddText
        input: {image: "{{ image }}", text: "{{ words | unquoted }}"}
        sample: &written {text: Made image_2., images: [image_2]}
    answer: &wrote
      en: I wrote it in {{ steps[0].images[0] }}.
      zh: 已把文字写在 {{ steps[0].images[0] }} 上。

  - name: add_text_at
    makes: edit
    slots: {words: quote, where: position}
    ask:
      en: ["<write> {words} (at|on|in|to) the {where} [corner] [of <picture>]"]
      zh: ["在[<picture>][的]{where}<write>{words}", "把{words}(写|加|放)(在|到)[<picture>][的]{where}"]
    steps:
      - thought: *write
        action: AddText
        input: {image: "{{ image }}", text: "{{ words | unquoted }}", position: "{{ where }}"}
        sample: *written
    answer: *wrote
    example:
      question: {en: Write "Draft" at the top., zh: 在顶部写上“样品”。}
      slots: {words: {en: '"Draft"', zh: “样品”}, where: {en: top, zh: 顶部}}

  - name: depth
    makes: view
    ask:
      en: ["[make|create|generate|show me|give me|compute] (a|the) depth (map|image) [(of|for) <picture>]", "estimate [the] depth [(of|in) <picture>]"]
      zh: ["(生成|给出|计算)[<picture>的]深度图", "(估计|估算)[<picture>的]深度"]
    steps:
      - thought: {en: I need a depth map., zh: 我需要生成深度图。}
        action: ImageToDepth
        input: {image: "{{ image }}"}
        sample: *written
    answer:
      en: The depth map is {{ steps[0].images[0] }}. Nearer is brighter.
      zh: 深度图是 {{ steps[0].images[0] }}，越亮表示越近。

fragments:
  write:
    en: ["(add|write|put|overlay|stamp|print) [the] [text|word|words|caption|label|title]"]
    zh: ["(写上|加上|添加|写)[文字|文本]"]
