version: 1

recipes:
  - name: describe
    ask:
      en:
        - describe (<picture>|this|it) [briefly|in one sentence|in a few words|to me]
        - describe [what you see|what is|what's happening|the contents] [<in_picture>]
        - (caption|summarize|summarise|explain|sum up) (<picture>|this)
        - (write|give me|generate|make|provide|suggest|I need) a [short|brief|quick|one-line] (caption|description|summary) [(of|for) <picture>]
        - (what is|what's|whats) (in|on|shown in|going on in|happening in|depicted in) <picture>
        - what (does <picture> show|is <picture> about|is <picture> of|is this a picture of|am I looking at)
        - what (do|can) you see [<in_picture>]
        - (what's going on|what is happening|what's happening) [here]
        - what (<picture> (shows|depicts|is about|is of)|is in <picture>|you see [<in_picture>])
        - what's (this a picture of|this a photo of|<picture> about|<picture> of)
        - tell me about <picture>
        - (caption|description|alt text|write alt text for <picture>)
      zh:
        - (描述|描述一下|描述下|介绍一下|概括一下|说说|讲讲|形容一下|跟我讲讲|跟我说说)<picture>[的内容|里的内容][吗]
        - (简单|简要|用一句话)(描述|概括|说说|介绍)[一下][<picture>]
        - (给|为)<picture>(写|配|生成|起|加)[一]个(标题|说明|描述|文字说明)
        - (<picture>|这图)(是什么|拍的啥|讲的是什么|拍的是什么|展示了什么|的内容是什么|是关于什么的|画的是啥)[内容|场景]
        - <in_picture>(有什么|是什么|发生了什么|有啥)
        - "[<in_picture>]你(看到了|能看到)什么"
        - (描述一下|看图说话|图片描述)
    steps:
      - thought: {en: I need a description of the picture., zh: 我需要得到图片的描述。}
        action: ImageCaption
        input: {image: "{{ image }}", language: "{{ language }}"}
        sample: {text: A dog catches a frisbee in a park.}
      # A vision model that writes only English leaves the detector to say something in Chinese.
      - when: steps[0].text | language != language
        optional: true
        thought: 描述是英文的，再检测一下图中的物体。
        action: ObjectDetection
        input: {image: "{{ image }}"}
        sample: {text: "dog (12, 80, 200, 310)", boxes: [{label: dog, score: 0.99, box: [12, 80, 200, 310]}]}
    answer:
      en: "{{ steps[0].text }}"
      zh: >-
        {% if steps[1] and steps[1].boxes %}图中有{{ steps[1].boxes | tally }}。{% endif
        %}{% if steps[0].text | language != "zh" %}视觉模型的英文描述是：{% endif %}{{ steps[0].text }}
    or_look: true
    example:
      question: {en: Describe this picture., zh: 描述一下这张图片。}

  - name: read_text
    ask:
      en:
        - (read|extract|transcribe|get|copy|recognize|pull out|type out) [all|the|all the] (text|words|writing) [(in|on|from) <written>]
        - (read|transcribe|OCR|scan) (<written>|this|it) [out|aloud|to me]
        - (what does|what's) (<written>|it|this|the text [(in|on) <written>]) (say|read)
        - (what is|what's|whats) written [(on|in) <written>|here]
        - (what|which) (text|words) (is|are|appears|can you see|can you read) [written] (in|on) <written>
        - (what is|what's|give me|show me|I need) [all] the text [(in|on|from) <written>]
        - "[run|do|perform] (OCR|ocr|text recognition) [on <written>]"
        - (convert|turn) <written> (to|into) text
        - (read|type out|transcribe|extract) (everything|what it says|what is written) [written] [(on|in) <written>]
        - (what does|what's) it say (on|in) <written>
      zh:
        - (识别|提取|读出|读取|读一下|念一下|识别一下|提取一下|抄下)[<written>(里|中|上)的][所有|全部](文字|文本|字|文字内容)
        - "[<written>(上|里|中|上面)|上面|这上面](写了|写着|写的是|写的|写了些)(什么|啥)[字|内容]"
        - <written>(里|中|上)[的](文字|字)是什么
        - <written>(里|中|上)有(什么|哪些)(文字|字)
        - 把[<written>(里|中|上)的][所有](文字|字)[都](读出来|提取出来|识别出来|打出来|念出来|转成文本)
        - "[做|进行][一下](OCR|ocr|文字识别)[一下]"
        - (读一下|念一下)<written>
    steps:
      - thought: {en: I need to read the text., zh: 我需要识别图中的文字。}
        action: OCR
        input: {image: "{{ image }}"}
        sample: {text: "OPEN\n9 am to 5 pm", value: "OPEN\n9 am to 5 pm"}
    answer:
      en: "{% if steps[0].value %}The text reads:\n{{ steps[0].value }}{% else %}I found no text.{% endif %}"
      zh: "{% if steps[0].value %}图中的文字是：\n{{ steps[0].value }}{% else %}没有找到文字。{% endif %}"
    value: steps[0].value
    example:
      question: {en: What does the sign say?, zh: 上面写了什么？}

  - name: what_colour
    slots: {object: thing}
    ask:
      en:
        - what (color|colour) (is|are) (the|this|that|these) {object} [<in_picture>]
        - (what is|what's|tell me) the (color|colour) of (the|this) {object} [<in_picture>]
      zh:
        - "[<in_picture>的|这<a>|那<a>]{object}是(什么|啥)(颜色|色)[的]"
        - "[<in_picture>]{object}的颜色[是什么]"
    # The vision model needs no help with "the dog", but cannot tell which is the largest.
    only_if: &singled_out (object | phrase).selector or (object | phrase).side
    steps:
      - &single_out
        thought: {en: "I need to find the {{ object }}.", zh: "我需要先找到{{ object }}。"}
        action: TextToBbox
        input: {image: "{{ image }}", text: "{{ object }}", top1: true}
        sample: {text: "dog (12, 80, 200, 310)", boxes: [{label: dog, score: 0.99, box: [12, 80, 200, 310]}]}
      - when: steps[0].boxes
        thought: &look_closely {en: Now I look at it closely., zh: 再仔细看这个区域。}
        action: RegionAttributeDescription
        input: {image: "{{ image }}", bbox: "{{ steps[0].text }}", attribute: color}
        sample: {text: The dog is brown.}
    answer: &as_seen
      en: "{{ steps[1].text if steps[1] else 'I found no ' ~ object ~ '.' }}"
      zh: "{{ '视觉模型的回答是：' ~ steps[1].text if steps[1] else '没有找到' ~ object ~ '。' }}"
    or_look: true
    in_english: What color is the {{ object | english }}?
    example:
      question: {en: What color is the largest dog?, zh: 最大的狗是什么颜色的？}
      slots: {object: {en: largest dog, zh: 最大的狗}}

  - name: what_doing
    slots: {object: thing}
    ask:
      en: ["(what is|what's) the {object} doing [<in_picture>]"]
      zh: ["[<in_picture>的|这<a>|那<a>]{object}[正]在(做什么|干什么|干嘛|干啥)"]
    only_if: *singled_out
    steps:
      - *single_out
      - when: steps[0].boxes
        thought: *look_closely
        action: RegionAttributeDescription
        input: {image: "{{ image }}", bbox: "{{ steps[0].text }}", attribute: "What is the {{ steps[0].boxes[0].label }} doing?"}
    answer: *as_seen
    or_look: true
    in_english: What is the {{ object | english }} doing?

  # The next recipes only put a Chinese question into English, for vision models that read nothing else.
  - name: what_kind
    slots: {object: thing}
    ask:
      zh: ["(这|那|<in_picture>)是(什么|哪种|哪一种|什么品种的){object}"]
    or_look: true
    in_english: What kind of {{ object | english }} is this?

  - name: what_place
    ask:
      zh: ["(这|这里)是(哪里|哪儿|什么地方)", "<picture>是在(哪里|哪儿|哪|什么地方)拍[摄]的"]
    or_look: true
    in_english: Where was this picture taken?

  - name: what_weather
    ask:
      zh: ["<in_picture>[的]天气(怎么样|如何)", "<in_picture>是什么天气"]
    or_look: true
    in_english: What is the weather like?
