version: 1

recipes:
  - name: picture_size
    ask:
      en:
        - (what is|what's|what are|give me) the (size|resolution|dimensions|width and height) of <picture> [in pixels]
        - "[what is the|what's the] (image|picture|photo) (size|resolution|dimensions)"
        - how (big|large) is <picture> [in pixels]
        - how many pixels [wide|high|tall] is (<picture>|it|this)
        - what (size|resolution) is <picture>
      zh: ["<picture>[的](尺寸|分辨率|大小|宽高|像素)[是多少|多大]", <picture>(有多大|多大)]
    steps: &measure
      - thought: {en: I need the picture's own facts., zh: 我需要图片本身的信息。}
        action: ImageInfo
        input: {image: "{{ image }}"}
        sample:
          text: 640x480 pixels; taken 2024-05-21T09:30:00; green 60%, blue 25%; sharp (sharpness 70)
          value: {width: 640, height: 480, taken: "2024-05-21T09:30:00", colours: {green: 60, blue: 25}, sharpness: 70, is_blurry: false}
    answer:
      en: It is {{ steps[0].value.width }} by {{ steps[0].value.height }} pixels.
      zh: 尺寸是 {{ steps[0].value.width }} × {{ steps[0].value.height }} 像素。
    value: steps[0].value.width ~ "x" ~ steps[0].value.height
    example:
      question: {en: What is the size of this picture?, zh: 这张图片的尺寸是多少？}

  - name: capture_time
    ask:
      en: ["(when|on what date|at what time) was (<picture>|this) (taken|shot|captured)", "[what is the] capture (time|date) [of <picture>]"]
      zh: ["(<picture>|这)是(什么时候|哪天|何时)拍[摄]的", "[<picture>的]拍摄(时间|日期)[是什么|是什么时候]"]
    steps: *measure
    answer:
      en: "{{ 'It was taken at ' ~ steps[0].value.taken ~ '.' if steps[0].value.taken else 'The file does not record when it was taken.' }}"
      zh: "{{ '拍摄时间是 ' ~ steps[0].value.taken ~ '。' if steps[0].value.taken else '文件里没有记录拍摄时间。' }}"
    value: steps[0].value.taken

  - name: main_colours
    ask:
      en: ["[what are the|what is the|what's the|list the] (dominant|main|predominant) (colors|colours|color|colour) [(of|in) <picture>]"]
      zh: ["[<picture>的](主色|主色调|主要颜色)[是什么|有哪些]"]
    steps: *measure
    answer:
      en: >-
        The main colours are {% for name, share in steps[0].value.colours.items() %}{{ name }} ({{ share }}%){{
        "." if loop.last else ", " }}{% endfor %}
      zh: >-
        主要颜色是{% for name, share in steps[0].value.colours.items() %}{{ name | colour_in_chinese }}（{{ share }}%）{{
        "。" if loop.last else "、" }}{% endfor %}
    value: steps[0].value.colours

  - name: is_blurry
    ask:
      en: ["is <picture> (blurry|blurred|out of focus|fuzzy)"]
      zh: ["<picture>(模糊吗|是不是模糊的|糊了吗|是否模糊|模不模糊)"]
    steps: *measure
    answer:
      en: "{{ 'Yes, it is blurry' if steps[0].value.is_blurry else 'No, it is sharp' }} (sharpness {{ steps[0].value.sharpness }})."
      zh: "{{ '是的，图片模糊' if steps[0].value.is_blurry else '不模糊' }}（清晰度 {{ steps[0].value.sharpness }}）。"
    value: steps[0].value.is_blurry

  - name: is_sharp
    ask:
      en: ["is <picture> (sharp|in focus|crisp)"]
      zh: ["<picture>(清晰吗|清楚吗|是否清晰)"]
    steps: *measure
    answer:
      en: "{{ 'No, it is blurry' if steps[0].value.is_blurry else 'Yes, it is sharp' }} (sharpness {{ steps[0].value.sharpness }})."
      zh: "{{ '不清晰' if steps[0].value.is_blurry else '是的，图片清晰' }}（清晰度 {{ steps[0].value.sharpness }}）。"
    value: not steps[0].value.is_blurry

  - name: barcode
    ask:
      en:
        - (read|scan|decode) (the|this|all the) (barcode|barcodes|bar code|QR code|QR codes|QR) [<in_picture>]
        - (what|where) does (the|this) (barcode|bar code|QR code|QR) (say|contain|encode|read|link to|lead to)
        - (what is|what's) (in the QR code|the barcode|the barcode number|the QR code's content)
      zh: ["(识别|扫描|扫一下|读取|解析|扫)[<in_picture>的|这个](二维码|条形码|条码)", "[这个](二维码|条形码|条码)(的内容|里|的号码)是(什么|多少)"]
    steps:
      - thought: {en: I need to decode it., zh: 我需要解码。}
        action: ReadBarcode
        input: {image: "{{ image }}"}
        sample: {text: "EAN-13: 4006381333931", value: "4006381333931"}
    answer:
      en: "{{ steps[0].text }}"
      zh: "{{ steps[0].text if steps[0].value else '没有识别到条码或二维码。' }}"
    value: steps[0].value
    example:
      question: {en: Scan the barcode., zh: 扫一下条形码。}

  - name: how_alike
    images: 2
    ask:
      en: ["how (similar|alike|close) are <both>", "compare <both>", "[what is the] similarity (of|between) <both>"]
      zh: ["<both>(有多像|有多相似|的相似度是多少|的相似度)", "(比较|对比)[一下]<both>"]
    steps: &compare
      - thought: {en: I need to compare the two pictures., zh: 我需要比较这两张图。}
        action: CompareImages
        input: {image: "{{ images[0] }}", other: "{{ images[1] }}"}
        sample: {text: 0.93 (near-duplicates), value: 0.93}
    answer:
      en: Their likeness, from 0 to 1, is {{ steps[0].text }}.
      zh: 相似度（0 到 1）是 {{ steps[0].value }}。
    value: steps[0].value
    example:
      question: {en: How similar are these pictures?, zh: 这两张图有多像？}

  - name: are_duplicates
    images: 2
    ask:
      en: ["are <both> (the same|duplicates|near-duplicates|the same picture|the same photo|the same image)"]
      zh: ["<both>(一样吗|是同一张吗|是重复的吗|是否相同)"]
    steps: *compare
    answer:
      en: "{{ 'Yes' if steps[0].value >= 0.9 else 'No' }}. Their likeness, from 0 to 1, is {{ steps[0].text }}."
      zh: "{{ '是的' if steps[0].value >= 0.9 else '不是' }}，相似度（0 到 1）是 {{ steps[0].value }}。"
    value: steps[0].value >= 0.9

  - name: are_similar
    images: 2
    ask:
      en: ["(are <both> (similar|alike)|do <both> look (similar|alike))"]
      zh: ["<both>(像吗|相似吗|像不像)"]
    steps: *compare
    answer:
      en: "{{ 'Yes' if steps[0].value >= 0.5 else 'No' }}. Their likeness, from 0 to 1, is {{ steps[0].text }}."
      zh: "{{ '是的' if steps[0].value >= 0.5 else '不像' }}，相似度（0 到 1）是 {{ steps[0].value }}。"
    value: steps[0].value >= 0.5
