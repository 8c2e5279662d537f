slot_examples:
  city: {en: [London, Paris, New York, Tokyo, Berlin], zh: [北京, 上海, 广州, 成都, 东京, 乌鲁木齐]}
  time: {en: [tomorrow at 10 am, today at 3 pm, "tomorrow at 14:30"], zh: [明天上午十点, 今天下午三点半, 后天9点]}
  event: {en: [meeting, dentist, lunch, team call], zh: [开会, 看牙医, 吃饭, 项目评审]}

slot_patterns:
  time: '(?i)(today|tomorrow) at \d\d?(:\d\d)? ?([ap]m)?|(今天|明天|后天)(上午|早上|下午|晚上)?[\d一二两三四五六七八九十]+点(半|\d\d分?)?'

recipes:
  - name: time
    images: 0
    ask: {en: ["what time is it [now]", "what is the time"], zh: ["[现在]几点[了|钟]", 现在是什么时间]}
    steps: [{thought: {en: I look at the clock., zh: 看一下时间。}, action: now}]
    answer: {en: "It is {{ steps[0].text }}.", zh: "现在是 {{ steps[0].text }}。"}

  - name: add_event
    images: 0
    slots: {when: time, what: event}
    ask: {en: ["(schedule|book) [a|the] {what} [for] {when}"], zh: ["(安排|记下|提醒我){when}[的]{what}"]}
    steps:
      - thought: {en: I add it to the schedule., zh: 把它加入日程。}
        action: add_event
        input: {when: "{{ when }}", what: "{{ what }}"}
    answer: {en: "Scheduled: {{ steps[0].text }}.", zh: "已安排：{{ steps[0].text }}。"}

  - name: schedule
    images: 0
    ask: {en: ["(what is on|show) my schedule"], zh: ["我有(什么|哪些)(安排|日程)", "[查看]我的日程"]}
    steps: [{thought: {en: I read the schedule., zh: 查看日程。}, action: schedule, sample: {text: "[]", value: []}}]
    answer: {en: "{{ steps[0].value | join('; ') or 'Nothing.' }}", zh: "{{ steps[0].value | join('；') or '没有安排。' }}"}

  - name: weather
    images: 0
    slots: {city: city}
    ask: {en: ["[what is the|how is the] weather [like] in {city}"], zh: ["{city}[现在|今天][的]天气(怎么样|如何)"]}
    steps:
      - thought: {en: I look the weather up., zh: 查询天气。}
        action: weather
        input: {city: "{{ city }}"}
        sample: {text: "...", value: {city: Paris, sky: clear, celsius: 20}}
    answer: "{{ steps[0].value.city }}: {{ steps[0].value.sky }}, {{ steps[0].value.celsius }} °C"
