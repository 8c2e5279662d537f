# The recipe for every question that no other covers. Its phrasings are mostly near misses of the others.
version: 1

recipes:
  - name: look
    slots: {object: thing, other: thing}
    ask:
      en:
        - how many {object} are <doing> [<in_picture>]
        - how many {object} are [there] <place>
        - how many {object} (have|has|are with|are without|wear|hold|don't have|own) [a] {other}
        - how many of (the|these|those) {object} are (<doing>|<place>)
        - how many {object} (are not|aren't) (<doing>|<in_picture>|visible)
        - how many {object} (does|do|can|could|will) (the|this|a) {other} (have|hold|fit|carry|seat|need|eat)
        - how many (kinds|types|sorts|species|colors|varieties|rows|pairs|breeds|brands) of {object} [are there]
        - how many different (colors|shapes|kinds|flavors|languages|{object}) [are there] [<in_picture>]
        - how many (years|hours|minutes|calories|times|miles|degrees|points|inches|dollars|days) (old is he|is this|are there|are left|ago)
        - how many (colors|letters|words|numbers|digits|sides|layers|stories|lanes|directions|objects|things|items) (are there|can you see|are <in_picture>)
        - how many (are there|of them are there|can you see|is that|are <doing>)
        - how many (fewer|less) {object} than {other} [are there]
        - how (long|tall|old|big|heavy|fast|far|deep|high|wide|expensive|large) (is|are) (the|this|these) {object}
        - how much (does the {object} (cost|weigh)|is the {object}|is this|water is left|did it cost|tax was paid)
        - count [the] {object} (<place>|that are <doing>|<doing>|except the {other}|without a {other})
        - count the {object} (and|then|and then) (describe <picture>|read the text|blur them|multiply by 2|tell me their color|draw them)
        - (blur|crop|mark) the {object} (and|then|and then) (count them|describe it|read the text|blur the {other})
        - (describe <picture>|read the text|find the {other}) (and|then|and also) (count the {object}|translate it|tell me how many {object} there are)
        - what (number|percentage|fraction|share) (is on the {object}|of the {object} are <doing>)
        - (is|are) there [<a>] {object} <place>
        - (is|are) there [<a>] {object} (<doing>|that is <doing>|with a {other}|without a {other})
        - (is|are) there (no|only|only one|just one|enough|too many|a lot of|many|several|two|three|2|3|5|another|other) {object} [<in_picture>]
        - are there (more than|at least) (two|ten|2|5) {object} (<doing>|<place>)
        - (isn't|aren't) there [<a>] {object}
        - (is there|do you see) <a> {object} (but no|and no|instead of a) {other}
        - is there (anything|something) (wrong|unusual|dangerous|odd|to eat|else|missing|funny) [<in_picture>]
        - is there (sunlight|rain|danger|room to sit|a problem|a reason for it|a storm coming|any text|writing|daylight)
        - are there more {object} (<place>|<doing>) than {other}
        - (is|are) (the|this|these|that) {object} <doing>
        - (is|are) (the|this|these) {object} <place>
        - is the {object} (bigger|smaller|taller|closer|older|darker|faster) than the {other}
        - (is this|is that|is it|are these|are those|is he|is she) [a] {object}
        - is (it|this|<picture>) (raining|sunny|daytime|night|indoors|safe|healthy|black and white|a painting|edited|cold)
        - (does|do|did|can|will|would) the {object} (have a {other}|look happy|fly|work|need repair|fit|belong here|like it)
        - (can|do) you see the {object}'s (face|reflection|shadow|name|tail|feet)
        - (has|have|was|were) the {object} been (eaten|used|cleaned|opened|cut|cooked)
        - where (was|is) (<picture>|this|this place) [taken|from|shot]
        - where (is|are) the {object} (going|looking|from|heading|made|flying to|coming from|sitting|standing|parked)
        - where (can I buy|do you keep|would you use|did they get|should I put) (a|this|the) {object}
        - where (does|did|will|can) (the|this|that) {object} (go|stop|live|lead|belong|come from)
        - (does|do) (this|it|the {object}) (look|seem) like (a|an) {other}
        - where (are they|is he|is she|am I|are we|is it)
        - (where is|find|locate|mark|draw a box around) the {object} (<place>|<doing>|that is <doing>|with the {other})
        - (where is|find|mark|highlight) the (nearest|tallest|second|other|oldest|closest) {object}
        - (remove|erase|replace|enlarge|paint|recolor|move|unblur) <every> {object}
        - (blur|hide|crop) (everything|everyone|all the {object}) (except|but|apart from) the {other}
        - what (number|color|name|shape) does the {object} have
        - what (number is|is the number (of|on) (the|this)|number (is|can you see) on the) {object}
        - what (is|are) (this|that|these|it) [{object}]
        - (what is|what's) in (this|the|my) {object}
        - what {object} is <place>
        - is this [a|an|for|some] {object} [scene]
        - how much (does|did) (this|it|that) (cost|weigh)
        - (is|are) [the] {object} (on|off|in|out|up|plugged in|in use)
        - (what is|what's) the {object} (in|on|at)
        - (are|is) (some|all|most|any) of (these|the|those) {object}
        - what (do you think this is|website is this|does the {object} say|is the total number of pages|is the date today)
        - (is the total|is the date|is the tax) (correct|right|in the past|included)
        - (draw|generate|create|add) (a|an) {object} [<place>]
        - (rotate|resize|sharpen|brighten|flip|save|delete|improve) <picture>
        - what (shape|size|brand|breed|material|make|pattern) (is|are) (the|this) {object}
        - what (kind|type|sort) of {object} (is this|is that|is shown|are these|is <in_picture>)
        - (what|which) (animal|sport|room|food|city|season|game|vehicle|fruit|country|language|flavor|meal) is (this|<in_picture>|shown)
        - (what|which) (animals|vehicles|fruits|foods|colors|toppings|tools) (are there|are <in_picture>|can you see)
        - what (is|are) (the|this) {object} (holding|wearing|eating|made of|for|looking at|called|sitting on)
        - (what is|what's|what objects are|what do you see|list the things) <place>
        - (what is|what's) (this|that|it|this thing|this item|this product|in this box|in my hand)
        - (what is|what's|read|find|tell me|extract) the (price|time|name|address|title|brand|score|author|flavor) [of this]
        - what (is the weather like|time is it|year is it|day is it|happened before|will happen next|is the mood|should I do)
        - what (is written on|is the text on|number is on|word is on|is printed on) the {object}
        - what does the (first line|top row|last word|red text|small print|{object}) (say|mean)
        - (translate|summarize|correct|explain|spell) the (text|words|writing|joke|title) [into French|in English]
        - describe (the {object}|the {object} <place>|his clothes|her face|the colors|the background|the mood|the weather)
        - (who|whose {object}) (is this|is that|is <in_picture>|made this|wrote this|took <picture>|is winning|is <doing>)
        - (why|when) (is|are|was|did) the {object} (<doing>|here|there|built|arrive)
        - which {object} is (<doing>|<place>|bigger|closest|the oldest|better)
        - which (is|one is) (bigger|closer|taller|heavier|cheaper), the {object} or the {other}
        - what is (the capital of France|love|the meaning of life|the speed of light|your opinion)
        - (write a poem|tell me a joke|book a flight|set an alarm|send an email|write a story about <picture>|play some music)
      zh:
        - "[<in_picture>]有(几|多少)<a>{object}<doing>"
        - <place>有(几|多少)<a>{object}
        - "[<in_picture>]有(几|多少)<a>{object}在<place>"
        - "[<in_picture>]有(几|多少)(种|类|排|层|对)(颜色|{object})"
        - "[这<a>]{object}有(几|多少)<a>{other}"
        - "[这<a>]{object}(多少钱|几岁了|有多大|有多高|有多长|有多重|有多远|多大年纪)"
        - (现在几点|今天几号|比分是多少|这是哪一年|温度是多少)
        - (数一下|数数)(<place>的{object}|{object}，然后(打码|描述图片|乘以2|读出文字))
        - (描述<picture>|识别文字|找到{other})(并|，然后|，再|并且)(数一下{object}|翻译成英文|告诉我有几个{object})
        - <place>(有{object}吗|有没有{object}|有什么|是什么|有哪些东西)
        - "[<in_picture>](有|有没有){object}(<doing>|在<place>)[吗]"
        - "[<in_picture>](是不是没有|只有一个|有两个|有三只|有很多|除了){object}[吗]"
        - "[<in_picture>]有{object}但没有{other}吗"
        - "[这<a>]{object}(<doing>|在<place>)吗"
        - "[这<a>]{object}(好看|开心|新鲜|安全|能吃|干净|危险|可爱|贵|熟了)吗"
        - (这|那|它|他)是(不是{object}|{object}吗|谁|什么牌子|什么材质|男的还是女的|白天还是晚上|什么季节|什么意思)
        - "{object}(比{other}(大|高|近|重|快)吗|和{other}哪个(大|高|贵|更近))"
        - "{object}(要去哪里|是哪里产的|在看哪里|从哪里来|在哪里能买到|是什么做的|是什么牌子的|叫什么名字|手里拿着什么|穿着什么)"
        - (找出|框出|标出)(最近|最老|第二个|<place>)的{object}
        - (把|将)[<every>]{object}(去掉|删除|换成{other}|涂成红色)
        - (画|生成|加|帮我画)一<a>{object}
        - (旋转|裁剪|缩小|美化|保存|翻译|锐化)<picture>
        - (为什么{object}<doing>|谁<doing>|哪<a>{object}<doing>)
        - "{object}上(写了什么|的号码是多少|印着什么)"
        - (第一行|最下面|标题|红色的字)(写了什么|是什么|是什么意思)
        - (描述|介绍)一下({object}|背景|他的穿着|她的表情|氛围)
        - <in_picture>有(什么|哪些)(动物|水果|颜色|问题|危险|异常)
        - (讲个笑话|写一首诗|今天天气怎么样|法国的首都是哪里|帮我订机票|明天会下雨吗|安排一个会议|你觉得怎么样)
    steps:
      - thought:
          en: The vision model can answer this.
          zh: 这个问题可以问视觉模型。
        action: VQA
        input: {image: "{{ image }}", question: "{{ vision_question }}"}
        sample: {text: The umbrella is yellow.}
    answer:
      en: "{{ steps[0].text }}"
      zh: >-
        {% set value = steps[0].value %}
        {% if steps[0].text | language == "zh" %}{{ steps[0].text }}
        {% elif value is boolean %}视觉模型的回答是“{{ "是" if value else "否" }}”。
        {% elif value is number %}视觉模型的回答是 {{ value }}。
        {% else %}视觉模型的英文回答是：{{ steps[0].text }}{% endif %}
    value: steps[0].value
    example:
      question: {en: What color is the umbrella?, zh: 雨伞是什么颜色的？}
