version: 1

fragments:
  on_paper:
    en: [(on|of|in|from|for) <written>, here, (shown|printed) (on|in) <written>]
    zh: ["<written>(上|里|中|上面)[的]", <written>的]
  give:
    en: [what is, what's, what was, read, find, extract, get, give me, tell me, show me, I need, pull out]
    zh: [读出, 提取, 找出, 识别, 读取, 告诉我]
  total:
    en: ["[grand|final] total [amount|price|cost|paid|due|amount due|amount paid|bill|charge|sum]", "[final] amount (due|paid|payable|charged|to pay)", final (amount|price)]
    zh: [总价, 总额, 总金额, 合计, 合计金额, 总计, 金额, 实付金额, 应付金额, 消费金额, 总消费]

recipes:
  - name: total
    ask:
      en:
        - <give> the <total> [<on_paper>]
        - "[receipt] <total> [<on_paper>]"
        - how much (is|was) (the <total>|the bill|<written>|it in total|it altogether|paid|charged|spent) [for|in total|<on_paper>]
        - how much (did|do|should) (I|we|they|the customer) (pay|spend|owe|have to pay|need to pay) [in total|altogether|<on_paper>]
        - (what|how much) (does|did) (it|this|<written>|the bill|everything) (come to|add up to|total|cost in total)
      zh:
        - "[<on_paper>]<total>[是多少|多少|是多少钱|多少钱]"
        - <give>[<on_paper>]<total>
        - "(<written>|这单|这顿饭|这次|我)(花了|付了)多少钱"
        - "[<written>|这单|这顿饭|这次|我](一共|总共|共)(多少钱|花了多少钱|付了多少钱|消费了多少|要付多少钱|是多少钱|花了多少)"
    steps:
      - &total
        thought: {en: I need to read the total., zh: 我需要读出总金额。}
        action: ReadField
        input: {image: "{{ image }}", field: total}
        sample: {text: "18.60", value: 18.6}
    answer: {en: "The total is {{ steps[0].text }}.", zh: "总金额是 {{ steps[0].text }}。"}
    value: steps[0].value
    combine: values | sum | round(2)
    # A figure that OCR could not find is mostly made up by the vision model.
    or_look: unsure
    in_english: What is the total amount?
    example:
      question: {en: What is the total?, zh: 总金额是多少？}

  - name: date
    ask:
      en:
        - <give> the [receipt|purchase|transaction|invoice|issue] date [<on_paper>|of purchase|of the purchase|of the transaction]
        - "[receipt] date [<on_paper>]"
        - (when|on what date|what date|what day) (was|is) (<written>|this|the purchase|this purchase) (issued|printed|made|dated)
        - (what|which) date is [printed|shown] on <written>
        - (when|what date) is (the|this) (receipt|invoice|bill) [from]
      zh:
        - "[<on_paper>][开票|交易|购买|消费]日期[是哪天|是什么|是多少|是几号|是什么时候|是哪一天]"
        - <give>[<on_paper>]日期
        - "[这张](小票|收据|发票|账单)是(哪天|什么时候|哪一天)[开|打印]的"
    steps:
      - thought: {en: I need to read the date., zh: 我需要读出日期。}
        action: ReadField
        input: {image: "{{ image }}", field: date}
        sample: {text: 21/05/2024, value: "2024-05-21"}
    answer:
      en: >-
        The date is {{ steps[0].text }}{{ " (" ~ steps[0].value ~ ")" if steps[0].value != steps[0].text }}.
      zh: 日期是 {{ steps[0].text }}。
    value: steps[0].value
    or_look: unsure
    in_english: What is the date?
    example:
      question: {en: What is the date on the receipt?, zh: 小票的日期是哪天？}

  - name: merchant
    ask:
      en:
        - "[<give> the|who is the|who's the] (merchant|vendor|seller) [name] [<on_paper>]"
        - <give> the ((shop|store|company|business|restaurant) name|name of the (shop|store|company|merchant|restaurant)) [<on_paper>]
        - (which|what) (shop|store|company|merchant|restaurant|business) (is <written> from|issued <written>)
        - who issued <written>
        - where is (the|this) (receipt|invoice|bill) from
      zh:
        - "[<on_paper>](店名|商家|商户|商家名称|商户名称|公司名称)[是什么|叫什么|是谁|是哪家]"
        - "[这张](小票|收据|发票|账单)是哪家(店|商店|公司|餐厅)[开]的"
    steps:
      - thought: {en: I need to read the merchant's name., zh: 我需要读出商家名称。}
        action: ReadField
        input: {image: "{{ image }}", field: merchant}
    answer: {en: "The merchant is {{ steps[0].text }}.", zh: "商家是 {{ steps[0].text }}。"}
    value: steps[0].value
    or_look: true
    in_english: What is the name of the shop?

  - name: usual_field
    slots: {name: field}
    ask:
      en: ["<give> the {name} [amount] [<on_paper>]", "how much (is|was) the {name} [<on_paper>]", "how much {name} (was (paid|charged|given)|did (I|we) (pay|get))"]
      zh: ["[<on_paper>]{name}(是多少|是什么|是谁|多少)", "<give>[<on_paper>]{name}"]
    steps: &read_named
      - thought: {en: "I need the value beside the label {{ name }}.", zh: "我需要读出{{ name }}旁边的值。"}
        action: ReadField
        input: {image: "{{ image }}", field: "{{ name | unquoted }}"}
        sample: {text: "1.20", value: 1.2}
    answer: &named {en: "{{ name | unquoted }}: {{ steps[0].text }}", zh: "{{ name | unquoted }}：{{ steps[0].text }}"}
    value: steps[0].value
    or_look: unsure

  - name: any_field
    slots: {name: label}
    ask:
      en:
        - <give> the (value|number|amount|text) (beside|next to|after|for) [the label|the word] {name} [<on_paper>]
        - <give> the {name} field [<on_paper>]
        - <give> the {name} on (the|this) (receipt|invoice|form|bill)
      zh: ["[<on_paper>]{name}(旁边|后面)的(值|数字|内容)是(什么|多少)", "[这张](小票|收据|发票|表格)[上]的{name}是(什么|多少)"]
    steps: *read_named
    answer: *named
    value: steps[0].value
    or_look: unsure

  - name: quoted_field
    slots: {name: quote}
    ask:
      en: ["(<give> the (value|number|amount|text)|what is [written|printed]) (beside|next to|after|for) [the label|the word] {name} [<on_paper>]"]
      zh: ["[<on_paper>]{name}(旁边|后面)(的值是什么|的数字是多少|写了什么|是什么|是多少)"]
    steps: *read_named
    answer: *named
    value: steps[0].value
    or_look: unsure

  - name: total_against
    slots: {bound: bound, limit: number}
    ask:
      en:
        - (is|was) (the <total> [<on_paper>]|(the|this|my) (receipt|bill|invoice)) {bound} [$|£|€] {limit} [dollars|pounds|euros]
        - (does|did) (it|this|the bill|the <total>) come to {bound} [$|£|€] {limit} [dollars|pounds|euros]
      zh: ["[<on_paper>|<written>]<total>[有没有|是不是|是否]{bound}{limit}[元|块|块钱][了][吗]"]
    steps:
      - *total
      - thought: {en: I compare it with the number., zh: 再比较大小。}
        action: Calculator
        input: {expression: "{{ steps[0].value }} {{ bound | sign }} {{ limit }}"}
        sample: {text: "True", value: true}
    answer:
      en: '{{ "Yes" if steps[1].value else "No" }}. The total is {{ steps[0].text }}.'
      zh: '{{ "是的" if steps[1].value else "不是" }}。总金额是 {{ steps[0].text }}。'
    value: steps[1].value
    or_look: unsure

  - name: split_total
    slots: {people: number}
    ask:
      en:
        - (split|divide|share) (the <total>|the bill|<written>) [evenly|equally] (between|among|by|into|across) {people} [people|of us|friends|ways]
        - (split|divide) (the <total>|the bill) {people} ways
        - how much (does each pay|is it each|per person|does each person pay) (if we split the bill between|for|split between) {people} [people]
      zh:
        - "[把][<on_paper>](<total>|账单)(除以|分成|平分给|分给){people}[个人|人|份]"
        - "[<written>]{people}[个]人(平分|平摊|分摊|AA)[<total>|账单][，每人多少钱|，每人付多少|，每人多少]"
    steps:
      - *total
      - thought: {en: Now I divide it., zh: 再做除法。}
        action: Calculator
        input: {expression: "round({{ steps[0].value }} / {{ people }}, 2)"}
        sample: {text: "9.3", value: 9.3}
    answer:
      en: The total is {{ steps[0].text }}, so each share is {{ "%.2f" | format(steps[1].value) }}.
      zh: 总金额是 {{ steps[0].text }}，每份是 {{ "%.2f" | format(steps[1].value) }}。
    value: steps[1].value
    example:
      question: {en: Split the total between 2., zh: 两个人平分账单。}
      slots: {people: "2"}

  - name: tip
    slots: {rate: number}
    ask:
      en:
        - (what is|what's|how much is|calculate|work out) [a|an|the] {rate}(%| percent) (tip|gratuity) [<on_paper>|on the <total>|on the bill|on this]
        - (what|how much) would (a|an) {rate}(%| percent) (tip|gratuity) be [<on_paper>|on the bill|on this]
        - (what is|what's|how much is|calculate|work out) {rate}(%| percent) of (the <total>|the bill|this bill) [<on_paper>]
      zh:
        - "[<on_paper>]{rate}%[的]小费[是]多少[钱]"
        - "[<on_paper>](<total>|账单)的{rate}%是多少[钱]"
    steps:
      - *total
      - thought: {en: Now I take the percentage., zh: 再算百分比。}
        action: Calculator
        input: {expression: "round({{ steps[0].value }} * {{ rate }} / 100, 2)"}
        sample: {text: "2.79", value: 2.79}
    answer:
      en: The total is {{ steps[0].text }}, and {{ rate | in_digits }}% of that is {{ "%.2f" | format(steps[1].value) }}.
      zh: 总金额是 {{ steps[0].text }}，它的 {{ rate | in_digits }}% 是 {{ "%.2f" | format(steps[1].value) }}。
    value: steps[1].value
