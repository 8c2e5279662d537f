# Wording that the recipes share. A fragment may use those above it.
version: 1

fragments:
  # Put before and after any phrasing when the router learns.
  opening:
    en:
      - please
      - (can|could|would|will) you [please]
      - (can|could) you [please] (tell me|check|let me know)
      - "[please] (tell me|let me know|check)[,]"
      - (hi|hey|hello|ok|okay|so|um|hmm|well|yo|now|sorry|excuse me|hi there)[,]
      - I (want|need|would like) to know
      - (I'd like|I'd love|I just want) to know
      - (I wonder|I'm wondering|I was wondering|just curious,|just wondering,|quick question,|any idea|do you know)
      - (help me|I need you to|I want you to|go ahead and|kindly|just|pls|plz)
      - (quick one|quick question|one more thing|by the way|btw|also|now|next|alright|thanks|thank you)[,| -]
      - (is it possible to|are you able to|would you mind|would it be possible to|is there a way to|try to|can I|let's)
      - (do you think|would you say|can you say|can you tell|could you tell|I'm curious|I was hoping you could|u know)
      - (can|could) u [tell me]
      - (would you mind telling me|could you please tell me|I need to find out|can someone tell me)
      - (look at|take a look at|have a look at|check) (this|the) (picture|image|photo) and [tell me]
    zh:
      - (请|请问|请你|能|可以|能不能|麻烦|麻烦你|麻烦您|劳驾)[，]
      - "[请|麻烦|你|能|能不能|可以|能否](帮我|帮忙|给我|替我)[看看|看一下|看下|确认一下|检查一下|瞧瞧]"
      - "[请|能|可以]告诉我[，]"
      - (我想知道|我想问一下|想问下|问一下|你知道|你看看|看一下|看看)[，]
      - (你好|您好|嗨|喂|那个|好的)，
  closing:
    en: [", please", please, pls, ", thanks", thank you, "? Thanks", for me, "for me, please", if you can, thx,
         real quick, exactly, if possible, "? Thank you", "? Please", if you don't mind, plz, ", would you say"]
    zh: ["，谢谢", 呢, 呀, 啊, 吧, "，好吗", "，可以吗", "，麻烦了", "，多谢", 哦, "，谢谢你", "，行吗", 来着, 呗, 吗, 嘛, 一下]
  # Words that no recipe has to account for.
  filler:
    en:
      - a an the this that these those it its is are be do does i me my you u we us here there of in on at to for
        picture image photo photograph pic img shot snapshot scene frame attached uploaded given see exactly actually
        really quickly briefly possible mind could would can all any some currently visible shown whats theres im id
        happen reckon guess again maybe perhaps rough overall whole entire able were was did get got
        provided particular specific simply curious wondering sure certain tell know view r pictured
    zh: [的了吗呢吧啊呀哈嘛么这那张幅个一下些里中上面内图片照像画我你您是都到底究竟请帮给跟能可以想知道问大概约]
  # Words of a phrasing that a question may do without.
  omissible:
    en: [a an the this that is are me my you to for any all do]
    zh: [的了吗呢这那张个一下]
  # Words that a name never holds, which shows where a name that was never seen must end.
  joining:
    en:
      - a an the this that these those it its is are was were be been do does did have has had can could will would
        i ive im me my you your he she they them his her their we there here in on at to for from by with without and or not no
        than how what which who where when why many much more any anything something else other
        another different same kind kinds type types sort sorts please nearby out up made show shown r
    zh: [的了吗呢吧啊呀么这那我你他她它是有没不在和或比几多少什哪谁把被都呗只个]

  picture:
    en:
      - (the|this|this|my|that) (picture|image|photo|pic)
      - (the|this) (photograph|shot|scene|frame|snapshot|attached image|uploaded photo)
    zh: [图, 图片, 照片, 画面, 这张图, 这张图片, 这张照片, 这幅图, 这个图, 图像, 这幅画面]
  in_picture:
    en: [in <picture>, in <picture>, in <picture>, on <picture>, here, in here, in it, in this]
    zh: ["<picture>(里|中|上|里面|里边|当中)", "<picture>(里|中)", "在<picture>(里|中|上)", "(这里|这里面|里面|这上面)"]
  written:
    en: [<picture>, <picture>, (the|this|my) (receipt|sign|document|page|label|screenshot|note|poster|scan|menu|invoice|bill|form|tag|card|screen|paper|letter|package)]
    zh: [<picture>, <picture>, "[这张|这个](小票|收据|发票|截图|牌子|招牌|文档|标签|菜单|海报|账单)"]
  both:
    en: ["(these|the|both) [two] (pictures|images|photos)", "these [two]", they, <picture>]
    zh: ["[这]两张[图|图片|照片]", <picture>]
  a:
    en: [a, an, a, any, some]
    zh: [个, 只, 辆, 条, 把, 张, 台, 本, 位, 头, 匹, 架, 艘, 棵, 朵, 件, 根, 块, 枚, 瓶, 扇, 盏, 名, 双, 顶, 座, 支, 部, 颗, 个, 只]
  every:
    en: [the, the, all the, all, every, each, any, all of the]
    zh: [所有, 所有的, 全部, 全部的, 每张, 每条, 每个, 每一个, 每只, 每辆, 那只, 那个, 这些]

  # A request for a changed picture. Where no recipe covers it, the vision model's words are no answer.
  edit_request:
    en:
      - >-
        (blur|unblur|pixelate|hide|censor|redact|crop|cut out|remove|erase|delete|replace|rotate|flip|resize|enlarge|sharpen|brighten|darken|recolor|recolour|paint|draw|mark|highlight|outline|annotate)
        (the|a|an|this|that|these|those|my|her|his|their|all|every|each|boxes) {rest}
      - (blur|unblur|pixelate|hide|censor|crop|remove|erase|rotate|flip|resize|sharpen) (it|this|them|everything|everyone) [{rest}]
    zh:
      - (把|将|给){rest}(打码|打上马赛克|模糊掉|遮住|去掉|删除|删掉|擦掉|换成|涂成|旋转|裁剪|框出来|圈出来)[{rest}]
      - (打码|遮住|去掉|删除|擦掉|旋转|裁剪|框出|圈出|画一){rest}

  # Conditions that no recipe checks. Questions with one teach the router to hand over.
  doing:
    en:
      - (sitting|standing|walking|running|sleeping|eating|playing|smiling|flying|swimming|waiting|lying down|talking)
      - (red|blue|white|black|green|yellow|open|closed|empty|full|broken|wet|asleep|awake|ripe|alive|parked|lit|real)
      - (wearing|holding|riding|carrying|using|watching|facing|touching|looking at) (a|the) {other}
      - (left|missing|outside|inside|indoors|upside down|moving|turned on|switched off|in focus|in the air|on|off)
    zh:
      - (坐着|站着|躺着|在跑|在睡觉|在吃东西|在笑|在飞|在游泳|在排队|在说话|在看|在玩)
      - 是(红色|蓝色|白色|黑色|绿色|黄色|开着|关着|空|满|坏|湿|真|新|旧)的
      - (戴着|拿着|骑着|背着|穿着|抱着|戴|没戴|没有|带){other}
  place:
    en:
      - (on|in|under|behind|near|next to|beside|above|below|inside|in front of|at|by|around|on top of) (the|a) {other}
      - (on|to|at|in) the (left|right|top|bottom|back|front|middle|background|foreground|corner|left side|top row)
      - (on|in) the (street|road|floor|ground|grass|water|sky|field|beach|kitchen|room|snow|river|sidewalk|world)
    zh:
      - "{other}(上|里|下面|旁边|后面|前面|附近|上面|里面)"
      - (左边|右边|前排|后排|背景里|角落里|中间|远处|马路上|地上|水里|天上|草地上|房间里)

# What a slot's text must look like, where that can be said.
slot_patterns:
  expression: >-
    (?ix) (?=.*[^\d\s.,]) (?=.*(?:\d|[一二两三四五六七八九十]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twe|thir|fif|for))
    (?=.*(?:[-+*/^%×÷√x²³加减乘除方根]|sqrt|log|sin|cos|tan|round|plus|minus|times|divide|multipl|add|subtract|power|root|squared|cubed|mod|over|percent))
    (?!(?:the|of|and|by|to|from|的)\W)(?!.*\W(?:the|of|and|by|to|from)$)(?!.*的$)
    (?:[-\d\s.,+*/^%()（）×÷−√x$¥€£π²³加上减去乘以除的平立次方幂根号百分之零一二两三四五六七八九十]
    |sqrt|log|sin|cos|tan|round|pi|plus|minus|times|divided?|multipl(?:y|ied)|add|subtract|from|and|by|of|the|to|raised
    |power|square[d]?|root|cubed|modulo|mod|over|percent|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven
    |twelve|teen|twenty|thir|fif|forty|eigh|ty|een)+|the\ square\ root\ of\ [\d.]+
  number: >-
    (?ix) \d+(\.\d+)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve
    |(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty
    |[一两三四五六七八九]|[二三四五六七八九]?十[一二三四五六七八九]?
  quote: '["''“‘「].+["''”’」]'

# Slots that take only their examples.
closed_slots: [bound, field, position]

slot_examples:
  bound:
    en: [more than, over, above, at least, fewer than, less than, under, below, at most, no more than, exactly]
    zh: [超过, 多于, 大于, 至少, 少于, 小于, 不到, 最多, 不超过, 正好]
  number: {en: ["2", "3", "4", "5", "12", "15", three, four, two], zh: ["2", "3", "4", "10", 三, 四, 两]}
  quote: {en: ['"Hello"', '"Draft"', "'Sold'", '"Happy birthday"'], zh: [“你好”, “样品”, “生日快乐”]}
  position:
    en: [top, bottom, left, right, center, centre, middle, top left, top right, bottom left, bottom right, upper left,
         upper right, lower left, lower right]
    zh: [顶部, 底部, 上方, 下方, 左边, 右边, 中间, 中央, 左上角, 右上角, 左下角, 右下角]
  field:
    en: [subtotal, tax, vat, gst, change, discount, tip, cash, service charge, invoice number, receipt number,
         order number, phone number, table number, cashier, due date, expiry date, account number, serial number]
    zh: [小计, 税额, 找零, 折扣, 优惠, 单号, 订单号, 发票号码, 流水号, 电话, 电话号码, 收银员, 桌号, 生产日期, 保质期, 净含量]
  label:
    en: [cash, member id, ref, batch, weight, room, qty, rounding, balance, policy no, seat, gate, name, terminal]
    zh: [姓名, 编号, 规格, 型号, 数量, 单价, 座位, 地址]
  # The words of tool_configs/vocabulary.yaml are things too. These show longer and rarer ones.
  thing:
    en: [red cars, white dog, black cats, blue umbrella, green apples, yellow taxis, tall buildings, small boats,
         wooden chairs, old man, young girls, brown horse, empty bottles, parked cars, orange cones, coffee cups,
         tennis balls, dog bowls, police cars, road signs, water bottles, fire extinguisher, solar panels, power lines,
         picture frames, light switch, paper clips, shopping carts, stuffed animals, slices of pizza, pedestrians,
         cyclists, kids, adults, guys, ladies, players, skiers, pigeons, penguins, squirrel, dolphins, camels, spider,
         cupcakes, onions, mushrooms, lemons, buttons, cables, bolts, pallets, barrels, buckets, baskets, stairs,
         drawers, cushions, statue, fountain, chimney, crane, tractor, van, stroller, wheelchair, drone, printer, kettle,
         people, people, people, people, person, person, people, dogs, cats, cars, dog, cat, car]
    zh: [红色的车, 白色的狗, 黑猫, 蓝色雨伞, 绿苹果, 黄色出租车, 小船, 木椅子, 老人, 穿红衣服的人, 戴帽子的人, 空瓶子, 咖啡杯, 网球, 警车,
         灭火器, 太阳能板, 相框, 开关, 购物车, 毛绒玩具, 运动员, 鸽子, 企鹅, 松鼠, 海豚, 骆驼, 蜘蛛, 洋葱, 蘑菇, 纽扣, 电线, 托盘, 水桶,
         篮子, 楼梯, 抽屉, 雕像, 喷泉, 烟囱, 起重机, 拖拉机, 面包车, 婴儿车, 轮椅, 无人机, 打印机, 水壶, 充电器, 灯笼,
         人, 人, 人, 人, 人, 人, 人, 人, 人, 人, 狗, 狗, 猫, 猫, 车, 车, 鸟, 马, 书]
  expression:
    en: ["2+2", "(12+8)*3", "17 * 23", "144 / 12", "2^10", "3.5 + 4.25", "100 - 37", "(3 + 4) * (5 - 2)", "7x8",
         "12 x 12", "45÷9", "6×7", "1,200 * 3", "2**8 - 1", "3**4**2", "sqrt(144)", "sqrt(2) * 10", "19.99*3", "-5 + 12", "10 % 3",
         "1/3 + 1/6", "((2+3)*4)/5", "9-4*2", "12 plus 30", "7 times 8", "100 divided by 4", "50 minus 8", "15% of 200",
         "20 percent of 80", "the square root of 81", "2 to the power of 8", "9 squared", "6 multiplied by 7", "3 cubed",
         "5 plus 3 times 2", "250 * 18%", "17 mod 5", "pi * 2^2", "-(4+1)", "8 over 2", "twelve plus thirty", "multiply 6 by 7", "divide 90 by 4", "add 12 and 30", "$12.50 + $3", "round(2.567, 1)"]
    zh: ["2+2", "(12+8)*3", "17 * 23", "144/12", "2^10", "3.5+4.25", "100-37", "（3+4）×5", "45÷9", "6×7", "sqrt(144)",
         "19.99*3", "-5+12", "12加30", "7乘8", "7乘以8", "100除以4", "50减8", "50减去8", "200的15%", "根号81", "2的10次方",
         "9的平方", "3加上5乘2", "16的平方根", "80的百分之20", "5 加 3 乘以 2", "3的立方", "三加五"]
