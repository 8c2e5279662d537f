# What LLM planners are shown. The interpreter runs each program, and its calls get these observations in turn.
# Those that share most operators with the question are chosen. Among equals, the earlier.
- question: {en: 'Is the umbrella open?', zh: 雨伞是什么颜色的？}
  program: {en: look(), zh: 'attribute("雨伞",colour)'}
  observations: [{tool: VQA, text: No., value: false, basis: model}]
- question: {en: 'What does the sign say?', zh: 上面写了什么？}
  program: read
  observations: [{tool: OCR, text: "OPEN\n9 am to 5 pm", value: "OPEN\n9 am to 5 pm"}]
- question: {en: 'What is (5+7)*7?', zh: (5+7)*7 等于多少？}
  program: calc("(5+7)*7")
  images: 0
  observations: [{tool: Calculator, text: "84", value: 84}]
- question: {en: 'How many bottles are there?', zh: 图里有几个瓶子？}
  program: {en: count("bottles"), zh: count("瓶子")}
  observations: [&three {tool: CountGivenObject, text: "3", value: 3}]
- question: {en: 'Is there a bicycle?', zh: 图里有自行车吗？}
  program: {en: exists("bicycle"), zh: exists("自行车")}
  observations:
    - &bicycle
      tool: TextToBbox
      text: bicycle (40, 120, 310, 400) Named regions_1.
      value: 1
      boxes: {bicycle: [40, 120, 310, 400]}
      details: {regions: regions_1}
- question: {en: Describe this picture., zh: 描述一下这张图片。}
  program: caption
  observations:
    - {tool: ImageCaption, text: A dog catches a frisbee in a park., basis: model}
    - &objects
      tool: ObjectDetection
      text: dog (12, 80, 200, 310); frisbee (220, 40, 290, 90) Named regions_1.
      value: {dog: 1, frisbee: 1}
      boxes: {dog: [12, 80, 200, 310], frisbee: [220, 40, 290, 90]}
- question: {en: 'What objects are there?', zh: 图里有哪些物体？}
  program: inventory
  observations: [*objects]
- question: {en: 'Where is the bicycle?', zh: 自行车在哪里？}
  program: {en: where("bicycle"), zh: where("自行车")}
  observations: [*bicycle]
- question: {en: 'Are there more cups than bowls?', zh: 杯子比碗多吗？}
  program: {en: 'compare(count("cups"),gt,count("bowls"))', zh: 'compare(count("杯子"),gt,count("碗"))'}
  observations: [*three, &one {tool: CountGivenObject, text: "1", value: 1}]
- question: {en: 'How many more chairs than beds are there?', zh: 椅子比床多几个？}
  program: {en: 'sub(count("chairs"),count("beds"))', zh: 'sub(count("椅子"),count("床"))'}
  observations: [*three, *one, {tool: Calculator, text: "2", value: 2}]
- question: {en: 'An apple is $1.20. What do these apples cost?', zh: 一个苹果 1.20 元，这些苹果一共多少钱？}
  program: {en: 'mul(count("apples"),"1.20")', zh: 'mul(count("苹果"),"1.20")'}
  observations: [*three, {tool: Calculator, text: "3.6", value: 3.6}]
- question: {en: 'Which picture has more birds?', zh: 哪张图里的鸟更多？}
  program: {en: most(count("birds")), zh: most(count("鸟"))}
  images: 2
  observations: [*three, *one]
- question: {en: 'What is the total?', zh: 总金额是多少？}
  program: field(total)
  observations: [&total {tool: ReadField, text: "18.60", value: 18.6}]
- question: {en: 'Who is the cashier?', zh: 收银员是谁？}
  program: {en: label("cashier"), zh: label("收银员")}
  observations: [{tool: ReadField, text: Mia, value: Mia}]
- question: {en: 'What do 3 lattes cost?', zh: 三杯拿铁多少钱？}
  program: {en: 'mul(price("lattes"),"3")', zh: 'mul(price("拿铁"),"3")'}
  observations: [{tool: LookUp, text: "Latte: 4.50", value: 4.5, details: {row: Latte}}, {tool: Calculator, text: "13.5", value: 13.5}]
- question: {en: Extract the table., zh: 提取表格。}
  program: table
  observations: [{tool: ReadTable, text: "Part | Bin | Count\nBolt |  | 12"}]
- question: {en: 'Is this a beach or a forest?', zh: '这是 beach 还是 forest？'}
  program: choose(among("beach","forest"))
  observations:
    - {tool: Classify, text: 'beach 95%, none of them 4%, forest 1%', basis: model, details: {odds: {beach: 0.95, forest: 0.01}}}
- question: {en: Split the total between 2., zh: 两个人平分账单。}
  program: div(field(total),"2")
  observations: [*total, {tool: Calculator, text: "9.3", value: 9.3}]
- question: {en: 'What color is the largest bicycle?', zh: 最大的自行车是什么颜色的？}
  program: {en: 'attribute(select("bicycle",largest),colour)', zh: 'attribute(select("自行车",largest),colour)'}
  observations: [*bicycle, {tool: RegionAttributeDescription, text: Red., value: red, basis: model}]
- question: {en: Draw a box around the bicycle., zh: 把自行车框出来。}
  program: {en: draw("bicycle"), zh: draw("自行车")}
  observations: [*bicycle, {tool: DrawBox, text: Made image_2.}]
- question: {en: Crop the bicycle., zh: 把自行车裁出来。}
  program: {en: crop("bicycle"), zh: crop("自行车")}
  observations: [*bicycle, {tool: Crop, text: Made image_2.}]
- question: {en: Blur the people., zh: 把人打码。}
  program: {en: hide("people"), zh: hide("人")}
  observations: [&hidden {tool: Blur, text: Hid 2 regions. Made image_2., value: 2}]
- question: {en: Anonymise this photo., zh: 给这张照片脱敏。}
  program: anonymise
  observations: [*hidden]
- question: {en: Cut out the dog., zh: 把狗抠出来。}
  program: {en: cut_out("dog"), zh: cut_out("狗")}
  observations:
    - {tool: SegmentObject, text: The mask covers 20% of the image. Made image_2. Made image_3., boxes: {dog: [12, 80, 200, 310]}}
- question: {en: Write "Draft" at the top., zh: 在顶部写上“样品”。}
  program: {en: 'write("Draft",top)', zh: 'write("样品",top)'}
  observations: [{tool: AddText, text: Made image_2.}]
- question: {en: Make a depth map., zh: 生成深度图。}
  program: depth_map
  observations: [{tool: ImageToDepth, text: Made image_2.}]
- question: {en: 'How large is this picture, and is it blurry?', zh: 这张图片多大？模糊吗？}
  program: size; blurry
  observations:
    - tool: ImageInfo
      text: 640x480 pixels; taken 2024-05-21T09:30:00; green 60%, blue 25%; sharp (sharpness 70)
      value: {width: 640, height: 480, sharpness: 70, is_blurry: false}
- question: {en: Scan the barcode., zh: 扫一下条形码。}
  program: barcode
  observations: [{tool: ReadBarcode, text: "EAN-13: 4006381333931", value: "4006381333931"}]
- question: {en: 'How similar are these, and are they duplicates?', zh: 这两张图有多像？是重复的吗？}
  program: likeness; duplicates
  images: 2
  observations: [{tool: CompareImages, text: 0.93 (copies of one picture), value: 0.93, details: {is_copy: true}}]
- question: {en: Hello!, zh: 你好！}
  program: hello
  images: 0
