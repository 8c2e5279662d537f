# Examples of what no program does: combining steps, checking a doubt, and going on after an error.
# An LLM is shown those whose tools it has, as far as its context has room.
- question: {en: 'What would two soups and a salad cost, with a 10% tip?', zh: 两份汤和一份沙拉，再加 10% 的小费，一共多少钱？}
  steps:
    - thought: {en: I need the printed prices., zh: 我需要看到印着的价格。}
      action: OCR
      input: {image: image_1}
      observation: "LUNCH\nSoup  4.50\nSalad  7.20\nPie  5.00"
    - thought: {en: Soup is 4.50 and salad 7.20. The Calculator does the sum., zh: 汤是 4.50，沙拉是 7.20。用计算器来算。}
      action: Calculator
      input: {expression: (2*4.50+7.20)*1.10}
      observation: "17.82"
  answer: {en: They would cost 17.82., zh: 一共 17.82。}

- question: {en: 'Is there a chair for each of 3 guests? Answer yes or no.', zh: 三位客人每人都有椅子吗？只回答是或否。}
  steps:
    - thought: {en: I count the chairs., zh: 先数椅子。}
      action: CountGivenObject
      input: {image: image_1, text: chairs}
      observation: "3 (in doubt: between 2 and 4)"
    - thought: {en: 'The doubt could change the answer, so I check in another way.', zh: 这个疑问会影响答案，所以换一种方法核对。}
      action: VQA
      input: {image: image_1, question: 'How many chairs are there?'}
      observation: "3"
  answer: {en: "Yes", zh: 是}

- question: {en: 'Which gate does this flight leave from?', zh: 这个航班在哪个登机口？}
  steps:
    - thought: {en: The gate should be beside its label., zh: 登机口应该写在标签旁边。}
      action: ReadField
      input: {image: image_1, field: gate}
      error: No gate could be found in the text of the image.
    - thought: {en: 'The label may be in another language, so I read all the text.', zh: 标签可能是别的语言，所以读取全部文字。}
      action: OCR
      input: {image: image_1}
      observation: "Vol AF 1234\nPorte K42  Place 18C"
  answer: {en: 'Gate K42. "Porte" is French for gate.', zh: K42 登机口。“Porte”是法语的登机口。}

- question: {en: 'Tally the bottles that stand on the table, and tell me if that makes half a dozen.', zh: 数一数桌上的瓶子，够不够半打？}
  steps:
    - thought: {en: One program says all of this., zh: 一个程序就能表达整个问题。}
      action: RunProgram
      input: {program: "count(relate('bottles',on,'table')); compare(count(relate('bottles',on,'table')),ge,'6')"}
