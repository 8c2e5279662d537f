version: 1

recipes:
  - name: calculate
    images: 0
    slots: {expression: expression}
    ask:
      en:
        - (what is|what's|whats|how much is) {expression}
        - (calculate|compute|work out|evaluate|solve|calc|figure out)[:] {expression}
        - "{expression}"
        - "{expression} (=|equals|is what|equals what|is how much)"
        - what does {expression} (equal|come to|make|come out to)
        - (what is|what's|give me|find) the (result|value|answer) (of|to|for) {expression}
        - (do the math|quick math|do this sum|what do you get for)[:] {expression}
      zh:
        - "{expression}(等于|是|得)(多少|几)"
        - (计算|算一下|算算|计算一下|算下|求|算)[：]{expression}[等于多少|的结果|的值]
        - "{expression}(=|等于|的结果是多少|的答案是什么)"
    steps:
      - thought: {en: I need the calculator., zh: 我需要用计算器。}
        action: Calculator
        input: {expression: "{{ expression }}"}
        sample: {text: "84", value: 84}
    answer:
      en: "{{ expression }} = {{ steps[0].value }}"
      zh: "{{ expression }} 等于 {{ steps[0].value }}。"
    value: steps[0].value
    example:
      question: {en: What is (5+7)*7?, zh: (5+7)*7 等于多少？}
      slots: {expression: (5+7)*7}

  - name: greet
    images: 0
    ask:
      en:
        - (hello|hi|hey|hiya|howdy|greetings|yo|heya) [there|again|friend|assistant|bot][!]
        - (hello|hi|hey)[!]
        - "[good] (morning|afternoon|evening|day)[!]"
        - "[hi,|hello,|hey,] (how are you|how are you doing|how's it going|what's up|nice to meet you) [today]"
        - (who are you|what can you do|what are you|how can you help|help|are you there)
      zh:
        - (你好|您好|嗨|哈喽|嘿|喂|大家好|你好呀)[！]
        - (早上好|下午好|晚上好|早安|早|中午好)[！]
        - "[你好，](在吗|在不在|你好吗|很高兴认识你|最近怎么样)"
        - (你是谁|你能做什么|你会什么|你有什么功能)
    answer:
      en: Hello! Give me a picture, and I can describe it, count or find things in it, or read its text.
      zh: 你好！给我一张图片，我可以描述它、数出或找到里面的东西，也可以识别文字。
    example:
      question: {en: Hello!, zh: 你好！}

  - name: thanks
    images: 0
    ask:
      en: ["[ok|great|perfect] (thanks|thank you|cheers) [a lot|very much|so much][!]", (bye|goodbye|see you)]
      zh: ["[好的，](谢谢|多谢|感谢|谢谢你|辛苦了)[！]", (再见|拜拜)]
    answer: {en: You are welcome., zh: 不客气。}
