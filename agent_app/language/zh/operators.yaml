# Chinese for each operator. docs/architecture.md explains the keys.
# After changing `asked`, `things`, `amounts`, `choices`, `slots` or `fragments`, run training/train.py.

operators:
  find:
    reads: '{{ args[0] | noun(count) }}'

  objects:
    reads: 物体
    asked:
      draw(objects):
        - (框出|标出|标注|圈出)[<in_picture>][的](所有|全部)[的](物体|东西|物品|目标)
        - 把[<in_picture>][的][所有](物体|东西|物品)[都](框出来|标出来)
        - (画出|画上)[所有](检测框|边界框)

  text:
    reads: 文字
    asked:
      hide(text):
        - (把|给)[<written>(里|中|上)的][所有]文字[都](模糊掉|打码|遮住)
        - (模糊|遮住)[所有]文字
      exists(text):
        - '[<in_picture>](有没有文字|有字吗|有文字吗)'
      hide(union("thing",text)):
        - 把{thing}和文字[都]打码
      draw(text):
        - 把文字框出来

  words:
    reads: 文字“{{ a }}”
    asked:
      where(words("quote")):
        - (找出|找到)“{quote}”
        - “{quote}”在哪里
      hide(words("quote")):
        - 把“{quote}”(打码|遮住)
      hide(words("number")):
        - 把“{number}”(打码|遮住)
      exists(words("quote")):
        - 有没有写“{quote}”

  filter:
    reads: '{{ b }}的{{ a }}'
    things:
      filter("noun","adjective"):
        - '{adjective}[的]{noun}'
      filter("noun","description"):
        - '{description}的{noun}'

  filter_out:
    reads: 不是{{ b }}的{{ a }}
    things:
      filter_out("noun","adjective"):
        - 不是{adjective}的{noun}

  relate:
    reads: '{{ c }}{{ b }}的{{ a }}'
    asked:
      count(relate("thing",RELATION,"thing2")):
        - '{thing2}{relation}[一共]有(几|多少)<a>{thing}'
        - 有(几|多少)<a>{thing}在{thing2}{relation}
      count(relate(union("noun","noun2"),RELATION,"thing")):
        - '{thing}{relation}有(几|多少)<a>{noun}和{noun2}'
      exists(relate("thing",RELATION,"thing2")):
        - '{thing}[是不是]在{thing2}{relation}[吗]'
        - '{thing2}{relation}(有没有|有){thing}[吗]'
      sub(count(relate("noun",RELATION,"thing")),count(relate("noun2",RELATION,"thing"))):
        - '{thing}{relation}[的]{noun}比{noun2}多几<a>'
      compare(count(relate("noun",RELATION,"thing")),MORE,count(relate("noun2",RELATION,"thing"))):
        - '{thing}{relation}[的]{noun}比{noun2}{more}吗'
    things:
      relate("noun",RELATION,"thing"):
        - '[在]{thing}{relation}的{noun}'
        - '{thing}{relation}的{noun}'
        - '{thing}{relation}的{noun}'

  side:
    reads: '{{ b }}的{{ a }}'
    asked:
      compare(count(side("noun",SIDE)),MORE,count(side("noun2",SIDE))):
        - '{side}的{noun}比{noun2}{more}吗'
    things:
      side("thing",SIDE):
        - '{side}[的]{thing}'

  select:
    reads: '{{ b }}的{{ a }}'
    things:
      select("thing",EXTREME):
        - '{extreme}的{thing}'

  nth:
    reads: '{{ c }}的第 {{ b }} 个{{ a }}'
    things:
      nth("noun","ordinal",EDGE):
        - '{edge}{ordinal}<a>{noun}'

  union:
    reads: '{{ a }}和{{ b }}'
    asked:
      where(union("noun","noun2","noun3")):
        - (检测|找出){noun}(、|，){noun2}(、|和){noun3}
      count(union("noun","noun2","noun3","noun4")):
        - 数一下{noun}、{noun2}、{noun3}(、|和){noun4}
      count(union("noun","noun2")):
        - '[<in_picture>][一共|分别]有(几|多少)<a>{noun}(和|，|、)[(几|多少)<a>]{noun2}'
        - '[<in_picture>]{noun}(和|跟|与){noun2}(各|分别|一共|总共)有(几<a>|多少)'
        - (数一下|数数|统计)[<in_picture>的]{noun}和{noun2}
      exists(union("noun","noun2")):
        - '[<in_picture>]有{noun}(或|或者){noun2}吗'
        - '[<in_picture>](有没有|是否有){noun}(或|或者){noun2}'
    things:
      union("noun","noun2"):
        - '{noun}(和|跟|、){noun2}'

  excluding:
    reads: '{{ b }}以外的{{ a }}'
    asked:
      hide(excluding("noun","thing")):
        - 除了{thing}，[把]其他{noun}都打码

  them:
    reads: 它们
    asked:
      draw(them):
        - '[把它们](框|标)出来'
      hide(them):
        - 把(它们|他们)打码
      count(them):
        - (有几个|数一下)
      where(them):
        - '[它们]在哪里'

  number:
    reads: '{{ a }}'

  calc:
    reads: '{{ a }}'
    says: '{{ args[0] }} 等于 {{ value }}。'
    asked:
      calc("expression"):
        - '{expression}(等于|是|得)(多少|几)'
        - (计算|算一下|算算|计算一下|算下|求|算)[：]{expression}[等于多少|的结果|的值]
        - '{expression}(=|等于|的结果是多少|的答案是什么)'

  count:
    reads: '{{ a }}的数量'
    says: '{% set parts = boxes | tally %}{{ a }}的数量是{{ number }}{{ "：" ~ parts if "、" in parts }}。'
    asked:
      count("noun"):
        - '[<in_picture>]有(几|多少)<a>{noun}'
        - 数一下{noun}
      count("thing"):
        - '[<in_picture>]有(几|多少)<a>{thing}'
        - <in_picture>有(几|多少)<a>{thing}
        - '[<in_picture>]有多少{thing}'
        - '[<in_picture>](一共|总共|共|到底|大概)有(几<a>|多少<a>|多少){thing}'
        - '[<in_picture>](能看到|可以看到|出现了|看得到|拍到了|你看到了)(几|多少)<a>{thing}'
        - (几|多少)<a>{thing}
        - (数一数|数一下|数数|数下|统计一下|统计|清点一下)[<in_picture>][有](几|多少)<a>{thing}
        - (数一数|数一下|数数|数下|统计一下|统计|计算)[<in_picture>][的]{thing}[的数量|的个数|数量]
        - '[<in_picture>][的]{thing}[一共|总共]有(几<a>|多少<a>|多少)'
        - '[<in_picture>]{thing}(的数量|的个数|数量|的数目|总数)[是多少|有多少|是几]'
    amounts:
      count("thing"):
        - '{thing}的(数量|个数)'

  field:
    reads: '{{ a }}'
    says: '{{ a }}是 {{ printed }}。{{ "也可能是 " ~ rivals | join(" 或 ") ~ "。" if rivals }}'
    asked:
      field(total):
        - '[<on_paper>]<total>[是多少|多少|是多少钱|多少钱]'
        - <give>[<on_paper>]<total>
        - (<written>|这单|这顿饭|这次|我)(花了|付了)多少钱
        - '[<written>|这单|这顿饭|这次|我](一共|总共|共)(多少钱|花了多少钱|付了多少钱|消费了多少|要付多少钱|是多少钱|花了多少)'
      field(date):
        - '[<on_paper>][开票|交易|购买|消费]日期[是哪天|是什么|是多少|是几号|是什么时候|是哪一天]'
        - <give>[<on_paper>]日期
        - '[这张](小票|收据|发票|账单)是(哪天|什么时候|哪一天)[开|打印]的'
      field(merchant):
        - '[<on_paper>](店名|商家|商户|商家名称|商户名称|公司名称)[是什么|叫什么|是谁|是哪家]'
        - '[这张](小票|收据|发票|账单)是哪家(店|商店|公司|餐厅)[开]的'
      field(FIELD):
        - '[<on_paper>]{field}(是多少|是什么)'
        - <give>[<on_paper>]{field}
        - 那{field}呢
      field(FIELD); field(total):
        - '{field}和总金额[是多少]'
      field(merchant); field(FIELD); field(total):
        - 商家、{field}(、|和)总金额
    amounts:
      field(total):
        - (总金额|总价|合计)
      field(tax):
        - 税额
      field(subtotal):
        - 小计

  label:
    reads: '{{ a }}旁边的值'
    says: '{{ a }}：{{ printed }}'
    asked:
      label("label"):
        - '[<on_paper>]{label}(旁边|后面)的(值|数字|内容)是(什么|多少)'
        - '[这张](小票|收据|发票|表格)[上]的{label}是(什么|多少)'
      label("quote"):
        - “{quote}”(旁边|后面)是什么

  add:
    reads: ({{ a }} + {{ b }})
    says: 结果是{{ number }}（{{ expression }}）。{{ evidence | join }}
    asked:
      add(count("thing"),"number"):
        - 再(来|加){number}<a>{thing}，一共[有]几<a>
      add("amount","number"):
        - '{amount}加[上]{number}[是多少]'
      add("amount","amount2"):
        - '{amount}加上{amount2}是多少'

  sub:
    reads: ({{ a }} - {{ b }})
    says: 结果是{{ number }}（{{ expression }}）。{{ evidence | join }}
    asked:
      sub(in_picture("ordinal",count("noun")),in_picture("ordinal2",count("noun"))):
        - '{ordinal}张[图]比{ordinal2}张多几<a>{noun}'
        - '{ordinal}张和{ordinal2}张的{noun}差几<a>'
      sub(in_picture("ordinal",field(FIELD)),in_picture("ordinal2",field(FIELD))):
        - '{ordinal}张[的]{field}比{ordinal2}张多多少'
        - '{ordinal}张和{ordinal2}张的{field}差多少'
      sub("amount","number"):
        - '{amount}减[去]{number}[是多少]'
      sub(count("thing"),count("thing2")):
        - '[<in_picture>]{thing}比{thing2}多(几<a>|多少|多少<a>)'

  mul:
    reads: ({{ a }} × {{ b }})
    says: 结果是{{ number }}（{{ expression }}）。{{ evidence | join }}
    asked:
      mul("amount","number"):
        - '{amount}乘[以]{number}[是多少]'
      mul(count("noun"),"number"):
        - 每个{number}(元|块)，[这些]{noun}一共多少钱
      mul(last,"number"):
        - '[再]乘以{number}'

  div:
    reads: ({{ a }} ÷ {{ b }})
    says: 结果是{{ number }}（{{ expression }}）。{{ evidence | join }}
    asked:
      div("amount","number"):
        - '{amount}除以{number}[是多少]'
      div(field(total),"number"):
        - '[把][<on_paper>](<total>|账单)(除以|分成|平分给|分给){number}[个人|人|份]'
        - '[<written>]{number}[个]人(平分|平摊|分摊|AA)[<total>|账单][，每人多少钱|，每人付多少|，每人多少]'
      div(last,"number"):
        - '[再]除以{number}'

  percent:
    reads: '{{ b }}的 {{ a }}%'
    says: 结果是{{ number }}（{{ expression }}）。{{ evidence | join }}
    asked:
      percent("number",field(total)):
        - '[<on_paper>]{number}%[的]小费[是]多少[钱]'
        - '[<on_paper>](<total>|账单)的{number}%是多少[钱]'

  plus_percent:
    reads: '{{ a }}加 {{ b }}%'
    says: 结果是{{ number }}（{{ expression }}）。{{ evidence | join }}
    asked:
      plus_percent("amount","number"):
        - '{amount}加[上]{number}%是多少'

  minus_percent:
    reads: '{{ a }}减 {{ b }}%'
    says: 结果是{{ number }}（{{ expression }}）。{{ evidence | join }}
    asked:
      minus_percent("amount","number"):
        - '{amount}减[去]{number}%是多少'

  last:
    reads: 上一个结果

  exists:
    reads: 是否有{{ a }}
    says: '{{ "找到了" ~ a ~ " ×" ~ seen.value if value else "没有找到" ~ a }}{{ "，但证据不够清楚" if range }}。'
    asked:
      exists("thing"):
        - '[<in_picture>]有{thing}(吗|么|没|没有)'
        - <in_picture>有[一<a>]{thing}吗
        - '[<in_picture>]{thing}有(吗|没有)'
        - '[<in_picture>](有没有|有木有|是否有|是不是有|有无)[一<a>]{thing}'
        - '[<in_picture>](是否|有没有)(存在|包含|出现|拍到|出现了){thing}'
        - '[<in_picture>][你](能看到|看得到|看到|能看见|能找到|拍到|出现){thing}[了]吗'
        - <picture>(包含|含有|存在){thing}吗
        - '{thing}(在不在|是否在|有没有出现在)<picture>(里|中)'
        - (判断|确认|检查)[一下]<in_picture>(是否有|有没有){thing}

  compare:
    reads: '{{ a }}是否{{ b }} {{ c }}'
    says: '{{ evidence | join }}'
    asked:
      compare(count("noun"),COMPARISON,mul(count("noun2"),"number")):
        - '{noun}[的数量]{comparison}{noun2}的{number}倍吗'
      compare(add(field(subtotal),field(tax)),eq,field(total)):
        - 小计加[上](税|税额)(等于|对得上)(合计|总金额)吗
      compare(count("thing"),COMPARISON,"number"):
        - '[<in_picture>](有没有|是否有|是不是有|有){comparison}{number}<a>{thing}[吗]'
        - '[<in_picture>][是不是|是否]{comparison}有{number}<a>{thing}[吗]'
        - '[<in_picture>][的]{thing}[的数量|数量][有没有|是不是|是否|是]{comparison}[有]{number}<a>[吗]'
      compare(count("thing"),gt,count("thing2")):
        - '[<in_picture>][的]{thing}[是不是|是否]比{thing2}[更|要]多[吗]'
        - '[<in_picture>]{thing}[的数量|数量][是否|是不是](多于|超过|大于){thing2}[吗]'
        - 是不是{thing}[的数量|数量]比{thing2}多
      compare(count("thing"),lt,count("thing2")):
        - '[<in_picture>][的]{thing}[是不是|是否]比{thing2}[更|要]少[吗]'
        - '[<in_picture>]{thing}[的数量|数量][是否|是不是](少于|小于){thing2}[吗]'
        - 是不是{thing}[的数量|数量]比{thing2}少
      compare(count("thing"),eq,count("thing2")):
        - '[<in_picture>]{thing}(和|跟|与){thing2}[的数量][是不是](一样多|相同|相等)[吗]'
      compare(field(total),COMPARISON,"number"):
        - '[<on_paper>|<written>]<total>[有没有|是不是|是否]{comparison}{number}[元|块|块钱][了][吗]'
      compare("amount",COMPARISON,"amount2"):
        - '{amount}{comparison}{amount2}吗'

  both:
    reads: '{{ a }}，并且{{ b }}'
    says: '{{ evidence | join }}'
    asked:
      both(exists("noun"),exists("noun2")):
        - '[<in_picture>][同时]有{noun}(和|跟){noun2}吗'
        - '[<in_picture>](有没有|是否有|是否同时有){noun}(和|跟){noun2}'
      both(exists("noun"),isnt(exists("noun2"))):
        - '[是不是]有{noun}(但|但是)没有{noun2}[吗]'
      both(compare(count("noun"),COMPARISON,"number"),exists("noun2")):
        - 是不是有{comparison}{number}<a>{noun}，而且有{noun2}

  either:
    reads: '{{ a }}，或者{{ b }}'
    says: '{{ evidence | join }}'
    asked:
      either(compare(count("noun"),COMPARISON,"number"),exists("noun2")):
        - 是不是有{comparison}{number}<a>{noun}或者有{noun2}

  isnt:
    reads: “{{ a }}”的否定
    says: '{{ evidence | join }}'
    asked:
      isnt(exists(union("noun","noun2"))):
        - 是不是既没有{noun}也没有{noun2}
      isnt(exists("thing")):
        - '[是不是|<in_picture>]没有{thing}吗'
      isnt(blurry):
        - <picture>(清晰吗|清楚吗|是否清晰)

  bigger:
    reads: '{{ a }}是否比{{ b }}大'
    says: '{{ larger | words }}在图中更大。'
    asked:
      bigger("thing","thing2"):
        - '{thing}比{thing2}大吗'

  smaller:
    reads: '{{ a }}是否比{{ b }}小'
    says: '{{ larger | words }}在图中更大。'
    asked:
      smaller("thing","thing2"):
        - '{thing}比{thing2}小吗'

  which_larger:
    reads: '{{ a }}和{{ b }}哪个更大'
    says: '{{ value }}在图中更大。'
    asked:
      which_larger("thing","thing2"):
        - '{thing}和{thing2}哪个[更]大'

  which_smaller:
    reads: '{{ a }}和{{ b }}哪个更小'
    says: '{{ value }}在图中更小。'
    asked:
      which_smaller("thing","thing2"):
        - '{thing}和{thing2}哪个[更]小'

  which_more:
    reads: '{{ a }}和{{ b }}哪个更多'
    says: '{{ value ~ ("可能" if basis == "estimated" else "") ~ "更多" if value else "一样多" }}。{{ evidence | join }}'
    asked:
      which_more("thing","thing2"):
        - '[<in_picture>][是]{thing}多[，]还是{thing2}多'
        - '[<in_picture>]{thing}(和|跟|与){thing2}[，](哪个|哪种|谁|哪一个)[数量][更|比较]多'
        - (哪个|哪种)[更]多，{thing}还是{thing2}
        - (比较|比较一下|对比一下)[<in_picture>]{thing}(和|与){thing2}的数量

  which_fewer:
    reads: '{{ a }}和{{ b }}哪个更少'
    says: '{{ value ~ ("可能" if basis == "estimated" else "") ~ "更少" if value else "一样多" }}。{{ evidence | join }}'
    asked:
      which_fewer("thing","thing2"):
        - '{thing}和{thing2}哪个[更]少'

  look:
    reads: 给视觉模型的问题“{{ a }}”

  scene:
    reads: 图中的{{ a }}
    asked:
      scene(place):
        - (这|这里)是(哪里|哪儿|什么地方)
        - <picture>是在(哪里|哪儿|哪|什么地方)拍[摄]的
      scene(weather):
        - <in_picture>[的]天气(怎么样|如何)
        - <in_picture>是什么天气

  attribute:
    reads: '{{ a }}的{{ b }}'
    asked:
      attribute("thing",colour):
        - '[<in_picture>的|这<a>|那<a>]{thing}是(什么|啥)(颜色|色)[的]'
        - '[<in_picture>]{thing}的颜色[是什么]'
      attribute("thing",action):
        - '[<in_picture>的|这<a>|那<a>]{thing}[正]在(做什么|干什么|干嘛|干啥)'

  where:
    reads: '{{ a }}的位置'
    says: '{{ "找到了" ~ seen.boxes | tally ~ "，位置是 " ~ seen.boxes | map("corners") | join("、") if seen.boxes else "没有找到" ~ a
      }}。'
    asked:
      where("thing"):
        - '[<in_picture>的|那<a>|我的]{thing}在(哪里|哪|哪儿|什么位置|什么地方|哪个位置|哪边)'
        - '{thing}在<picture>[中|里][的](哪里|什么位置|哪个位置|哪个地方|哪一部分)'
        - (找出|找到|找一下|找找|定位|定位一下|指出|检测|查找|找)[<in_picture>的][<every>]{thing}[的位置|在哪]
        - '[给出|返回][<in_picture>]{thing}的(位置|坐标|边界框|具体位置)[是什么|在哪|是多少]'
        - '[<in_picture>](哪里|哪儿|哪个位置)有{thing}'
        - 把[<in_picture>的]{thing}找出来

  which_side:
    reads: '{{ a }}在哪一边'
    says: '{{ a }}在{{ value | choice }}。'
    asked:
      which_side("thing"):
        - '[<in_picture>的]{thing}[是]在[<picture>的](左边还是[在]右边|右边还是[在]左边|哪一侧)'

  side_of:
    reads: '{{ a }}在{{ b }}的哪一边'
    says: '{{ a }}在{{ b }}的{{ value | choice }}。'
    asked:
      side_of("thing","thing2"):
        - '{thing}在{thing2}的左边还是右边'

  inventory:
    reads: 图中物体的清单
    says: '{{ "图中有" ~ seen.boxes | tally if seen.boxes else "没有找到检测器认识的物体" }}。'
    asked:
      inventory:
        - '[<in_picture>][都]有(哪些|什么|些什么|啥)(物体|东西|物品|对象)'
        - (列出|列举|检测|识别|找出|列一下|检测一下)[<in_picture>][的][所有|全部][的](物体|东西|物品|目标|对象)
        - '[<in_picture>](能看到|包含|出现了|能识别出)(哪些|什么)(物体|东西|物品)'
        - 把<in_picture>的(物体|东西|物品)[都](列出来|列一下|列个清单)
        - '[做|进行](目标检测|物体检测)'

  caption:
    reads: 图片的描述
    asked:
      caption:
        - (描述|描述一下|描述下|介绍一下|概括一下|说说|讲讲|形容一下|跟我讲讲|跟我说说)<picture>[的内容|里的内容][吗]
        - (简单|简要|用一句话)(描述|概括|说说|介绍)[一下][<picture>]
        - (给|为)<picture>(写|配|生成|起|加)[一]个(标题|说明|描述|文字说明)
        - (<picture>|这图)(是什么|拍的啥|讲的是什么|拍的是什么|展示了什么|的内容是什么|是关于什么的|画的是啥)[内容|场景]
        - <in_picture>(有什么|是什么|发生了什么|有啥)
        - '[<in_picture>]你(看到了|能看到)什么'
        - (描述一下|看图说话|图片描述)

  read:
    reads: 图中的文字
    says: '{{ "图中的文字是：\n" ~ value if value else "没有找到文字。" }}{{ "\n有些文字没能可靠地识别。" if basis == "estimated" }}'
    asked:
      read:
        - (识别|提取|读出|读取|读一下|念一下|识别一下|提取一下|抄下)[<written>(里|中|上)的][所有|全部](文字|文本|字|文字内容)
        - '[<written>(上|里|中|上面)|上面|这上面](写了|写着|写的是|写的|写了些)(什么|啥)[字|内容]'
        - <written>(里|中|上)[的](文字|字)是什么
        - <written>(里|中|上)有(什么|哪些)(文字|字)
        - 把[<written>(里|中|上)的][所有](文字|字)[都](读出来|提取出来|识别出来|打出来|念出来|转成文本)
        - '[做|进行][一下](OCR|ocr|文字识别)[一下]'
        - (读一下|念一下)<written>

  read_on:
    reads: '{{ a }}上的文字'
    says: "{{ a }}上的文字是：\n{{ value }}"

  barcode:
    reads: 条码
    says: '{{ seen if value else "没有识别到条码或二维码。" }}'
    asked:
      barcode:
        - (识别|扫描|扫一下|读取|解析|扫)[<in_picture>的|这个](二维码|条形码|条码)
        - '[这个](二维码|条形码|条码)(的内容|里|的号码)是(什么|多少)'

  size:
    reads: 图片的尺寸
    says: 尺寸是 {{ width }} × {{ height }} 像素。
    asked:
      size:
        - <picture>[的](尺寸|分辨率|大小|宽高|像素)[是多少|多大]
        - <picture>(有多大|多大)

  taken:
    reads: 拍摄时间
    says: '{{ "拍摄时间是 " ~ value if value else "文件里没有记录拍摄时间" }}。'
    asked:
      taken:
        - (<picture>|这)是(什么时候|哪天|何时)拍[摄]的
        - '[<picture>的]拍摄(时间|日期)[是什么|是什么时候]'

  colours:
    reads: 主要颜色
    says: 主要颜色是{% for name, share in value.items() %}{{ name | colour }}（{{ share }}%）{{ "。" if loop.last else "、" }}{% endfor
      %}
    asked:
      colours:
        - '[<picture>的](主色|主色调|主要颜色)[是什么|有哪些]'

  blurry:
    reads: 图片是否模糊
    says: 图片{{ "模糊" if value else "清晰" }}（清晰度 {{ sharpness }}）。
    asked:
      blurry:
        - <picture>(模糊吗|是不是模糊的|糊了吗|是否模糊|模不模糊)

  hide:
    reads: 遮住{{ a }}
    asked:
      hide("thing"):
        - (把|将)[<in_picture>的][<every>]{thing}[都](模糊|模糊掉|模糊处理|打码|遮住|遮挡|隐藏|隐藏起来)
        - (模糊|遮住|遮挡|隐藏|打码)[掉|一下][<in_picture>的][<every>]{thing}
        - (给|对)[<in_picture>的][<every>]{thing}[都](打码|做模糊处理)
      hide(union("thing","thing2")):
        - 把{thing}和{thing2}[都]打码

  anonymise:
    reads: 遮住人脸和车牌
    asked:
      anonymise:
        - (匿名化|脱敏)[处理][<picture>]

  draw:
    reads: 框出{{ a }}
    says: '{{ "已框出" ~ seen.boxes | tally if seen.boxes else "没有找到" ~ a ~ "，所以没有画框" }}。'
    asked:
      draw("thing"):
        - (框出|标出|圈出|标记|标注|画出|标记出|标注出|框选|框一下)[<in_picture>的][<every>]{thing}[的位置]
        - '[用框|用方框|用矩形框]把[<in_picture>的][<every>]{thing}[都][用框](框出来|标出来|圈出来|框起来|圈起来|标记出来|标注出来)'
        - (给|为)[<in_picture>的][<every>]{thing}[都](画|加|打)[上|个|一个](框|方框|边框|边界框|矩形框)
        - 在[<every>]{thing}(周围|上|外面)画[个|一个|上](框|方框|矩形)
        - (用框|用方框|画框|画个框)(标出|框出|框住)[<every>]{thing}

  crop:
    reads: 裁剪出{{ a }}
    says: 已裁剪出{{ a }}。
    asked:
      crop("thing"):
        - (裁剪|裁出|裁剪出|截取|截出|放大)[<in_picture>的][那<a>]{thing}
        - 把[<in_picture>的][那<a>]{thing}(裁剪出来|裁出来|截出来|裁下来|放大)
        - 把<picture>(裁剪|裁)(到|成)(只剩|只有|只留)[下]{thing}

  cut_out:
    reads: 抠出{{ a }}
    says: 已生成{{ a }}的掩码和抠图。
    asked:
      cut_out("thing"):
        - (分割|分割出|抠出)[<in_picture>的][<every>]{thing}
        - 把[<in_picture>的][<every>]{thing}(抠出来|分割出来|从背景中分离出来)
        - (生成|给出){thing}的(掩码|蒙版)

  depth_map:
    reads: 深度图
    says: 已生成深度图，越亮表示越近。
    asked:
      depth_map:
        - (生成|给出|计算)[<picture>的]深度图
        - (估计|估算)[<picture>的]深度

  write:
    reads: 写上“{{ a }}”（{{ b }}）
    says: 已把“{{ a }}”写在图上。
    asked:
      write("quote",anywhere):
        - '[在<picture>上]<write>(“{quote}”|「{quote}」|"{quote}"|{quote})'
      write("quote",POSITION):
        - 在{position}<write>(“{quote}”|「{quote}」|"{quote}"|{quote})
        - 把(“{quote}”|「{quote}」|"{quote}"|{quote})(写|加)在{position}

  write_in:
    reads: 用{{ c }}写上“{{ a }}”（{{ b }}）
    says: 已把“{{ a }}”写在图上。
    asked:
      write_in("quote",POSITION,"colour"):
        - 在{position}用{colour}[字]<write>(“{quote}”|「{quote}」|"{quote}"|{quote})

  original:
    reads: 在原图上{{ a }}
    asked:
      original(look("request")):
        - (在原图上|用原图)[，]{request}

  sum:
    reads: 各图{{ a }}的总和
    says: "{{ lines }}\n总和是{{ number }}。"
    asked:
      sum(last):
        - (加起来|加在一起)[是多少]
      sum(field(total)):
        - 把[这些]小票[的总金额]加起来

  mean:
    reads: 各图{{ a }}的平均值
    says: "{{ lines }}\n平均值是{{ number }}。"
    asked:
      mean(count("thing")):
        - 平均每张图有几<a>{thing}

  most:
    reads: '{{ a }}最多的图片'
    says: "{{ names | join(\"、\") }} {{ \"可能\" if basis == \"estimated\" }}最多。\n{{ lines }}"
    asked:
      most(count("thing")):
        - '[这两张图][中|里]哪[一]张[图|图片|照片][里|中][的]{thing}[更|比较]多'
        - 哪[一]张[图|图片|照片][里]有更多[的]{thing}

  least:
    reads: '{{ a }}最少的图片'
    says: "{{ names | join(\"、\") }} {{ \"可能\" if basis == \"estimated\" }}最少。\n{{ lines }}"
    asked:
      least(count("thing")):
        - 哪张[图|照片][里][的]{thing}[最|更]少

  which:
    reads: 符合条件的图片：{{ a }}
    says: "{{ value | listed or \"都不是\" }}。\n{{ lines }}"
    asked:
      which(both(compare(count("noun"),COMPARISON,"number"),exists("noun2"))):
        - 哪些(图|照片)有{comparison}{number}<a>{noun}，(而且|还)有{noun2}
      which(both(exists("noun"),isnt(exists("noun2")))):
        - 哪些(图|照片)有{noun}(但|但是)没有{noun2}
        - 把有{noun}没有{noun2}的照片找出来
      which(exists("thing")):
        - 哪些(图|照片)[里]有{thing}
      which(compare(field(total),COMPARISON,"number")):
        - 哪些小票{comparison}{number}[元]
      which(compare(count("thing"),COMPARISON,"number")):
        - 哪些照片有{comparison}{number}<a>{thing}

  count_pictures:
    reads: 符合条件的图片数：{{ a }}
    says: "符合条件的图片数是{{ number }}。\n{{ lines }}"
    asked:
      count_pictures(compare(count("thing"),COMPARISON,"number")):
        - 有几张(图|照片)[里]有{comparison}{number}<a>{thing}
        - 有{comparison}{number}<a>{thing}的(图|照片)有几张
      count_pictures(exists("thing")):
        - 有几张(图|照片)[里]有{thing}

  in_picture:
    reads: 图片 {{ a if a != '0' else '（最后一张）' }} 中{{ b }}
    asked:
      in_picture("ordinal",look("request")):
        - '{ordinal}张(图|照片)[里]，{request}'
      in_picture("ordinal",count("thing")):
        - '{ordinal}张图里有几<a>{thing}'
      in_picture("reference",look("request")):
        - '{request}(：| ){reference}'
        - '{reference}(：| |里|中){request}'
      in_picture("ordinal",field(FIELD)):
        - '{ordinal}张[小票]的{field}[是多少]'
      in_picture("ordinal",again):
        - '[那]{ordinal}张呢'
      in_picture("reference",caption):
        - '[描述一下]{reference}'

  likeness:
    reads: 图片的相似度
    says: 相似度（0 到 1）是 {{ value }}。
    asked:
      likeness:
        - <both>(有多像|有多相似|的相似度是多少|的相似度)
        - (比较|对比)[一下]<both>

  similar:
    reads: 图片是否相似
    says: 相似度（0 到 1）是 {{ likeness }}。
    asked:
      similar:
        - <both>(像吗|相似吗|像不像)

  duplicates:
    reads: 图片是否是同一张的副本
    says: '{{ "它们是同一张图的副本。" if value else "它们的内容不同。" }}相似度（0 到 1）是 {{ likeness }}。'
    asked:
      duplicates:
        - <both>(一样吗|是同一张吗|是重复的吗|是否相同)

  again:
    reads: 重复上一个请求
    asked:
      again:
        - '[那|那么](这张|这个|这一张|这幅|<picture>|这里)[里]呢'
        - (再看看|换成|还有)(这张|这个)
        - (同样的问题|再来一次)

  instead:
    reads: 对{{ a }}重复上一个请求
    asked:
      instead("thing"):
        - '{thing}？'
        - '[那|那么]{thing}呢'
        - (换成|还有|再看看){thing}[呢]

  pixelate:
    reads: 给{{ a }}打马赛克
    asked:
      pixelate("thing"):
        - 给{thing}(打|加)[上]马赛克

  black_out:
    reads: 用实心框盖住{{ a }}
    asked:
      black_out("thing"):
        - 把{thing}(涂黑|用黑框盖住)

  option:
    reads: '{{ a }}'

  among:
    reads: '{{ a }}还是{{ b }}'

  is_a:
    reads: 图片是否是“{{ a }}”
    asked:
      is_a("noun"):
        - 这是{noun}吗

  fits:
    reads: '{{ a }}是否是“{{ b }}”'
    asked:
      fits("thing","adjective"):
        - '{thing}是{adjective}的吗'

  choose:
    reads: 图片是{{ a }}
    asked:
      choose(among("noun","noun2")):
        - 这是{noun}还是{noun2}

  choose_for:
    reads: '{{ a }}是{{ b }}'
    asked:
      choose_for("thing",among("adjective","adjective2")):
        - '{thing}是{adjective}[的]还是{adjective2}[的]'

  caption_as:
    reads: '{{ a }}'
    asked:
      caption_as(long):
        - 详细描述[一下]<picture>
      caption_as(tags):
        - 给<picture>(打|加)[几个]标签

  caption_from:
    reads: 以“{{ a }}”开头的描述

  sharpness:
    reads: 清晰度
    says: 清晰度是 {{ value }}。
    asked:
      most(sharpness):
        - 哪张最(清楚|清晰)

  every:
    reads: 是否每张图都符合：{{ a }}
    says: "\n{{ lines }}"
    asked:
      every(exists("thing")):
        - 每张[图|照片][里]都有{thing}吗

  plates:
    reads: 车牌号
    asked:
      plates:
        - 车牌[号]是(多少|什么)

  price:
    reads: '{{ a }}的标价'
    says: '{{ row }}：{{ printed }}。{{ "也可能是 " ~ rivals | join(" 或 ") ~ "。" if rivals }}'
    asked:
      price("noun"):
        - '[菜单上]{noun}多少钱'

  cell:
    reads: '{{ a }}的{{ b }}'
    says: '{{ row }}的{{ b }}：{{ printed }}。{{ "也可能是 " ~ rivals | join(" 或 ") ~ "。" if rivals }}'

  items:
    reads: 明细
    says: "明细如下：\n{{ seen }}"
    asked:
      items:
        - 列出[小票上的](明细|商品)

  cheapest:
    reads: 最便宜的一项
    says: 最便宜的是{{ names | join("、") }}，{{ "%.2f" % amount }}。

  dearest:
    reads: 最贵的一项
    says: 最贵的是{{ names | join("、") }}，{{ "%.2f" % amount }}。

  table:
    reads: 表格
    says: '{{ seen }}'
    asked:
      table:
        - (提取|导出|识别)表格

  on_page:
    reads: '{{ "第 " ~ a ~ " 页" if a != "0" else "最后一页" }}中{{ b }}'
    asked:
      on_page("ordinal",look("request")):
        - '{ordinal}页[里|上]{request}'

  dated:
    reads: 日期是否在{{ b }}{{ a }}

  shot:
    reads: 是否拍摄于{{ b }}{{ a }}
    asked:
      which(shot(during,"period")):
        - 哪些[照片]是{period}拍的

  only:
    reads: '{{ b }}，只算符合条件的：{{ a }}'
    asked:
      only(dated(during,"period"),field(total)):
        - '[我]{period}[一共]花了多少[钱]'

  those:
    reads: 其中{{ a }}
    asked:
      those(which(exists("thing"))):
        - 其中哪些有{thing}

  of_files:
    reads: 提到的 {{ a | length }} 个文件中{{ b }}

  pictures:
    reads: 文件的数量
    says: 一共有 {{ value }} 个文件。

  grouped:
    reads: '{{ a }}的{{ b }}'
    says: "{% for key, each in value.items() %}{{ key }}：{{ ('%.2f %s' % (each, currencies[key])) | trim if currencies[key] is string else each }}{{ '\\n' if not loop.last }}{% endfor %}"

  search:
    reads: 搜索“{{ a }}”
    says: '{{ "按符合程度排列：" ~ value | listed if value else "似乎没有符合的图片" }}。'
    asked:
      search("scene"):
        - (搜索|找一下|帮我找){scene}的(照片|图片)

  like_sample:
    reads: 搜索与样图相似的图片
    says: '{{ "按相似程度排列：" ~ value | listed if value else "没有很相似的图片" }}。'

  sort:
    reads: 把图片分为：{{ a }}
    says: "{% for name, files in value.items() %}{{ name }}（{{ files | length }}）：{{ files | listed or '无' }}{{ '\\n' if not loop.last\
      \ }}{% endfor %}"
    asked:
      sort(among("noun","noun2")):
        - 把[这些]照片分成{noun}(和|、){noun2}

  duplicate_groups:
    reads: 重复的图片
    says: "{% for group in value %}{{ group[0] }} 最好，与它重复的有 {{ group[1:] | listed }}。{{ '\\n' if not loop.last }}{% else %}没有重复的图片。{%\
      \ endfor %}"

  when:
    reads: '{{ a }}出现的时间'
    says: 最早出现在第 {{ value }} 秒。出现的时段：{% for start, end in spans %}{{ start }}–{{ end }} 秒{{ "。" if loop.last else "、" }}{% endfor
      %}
    asked:
      when("thing"):
        - '{thing}(什么时候|第几秒)出现[的]'

  count_distinct:
    reads: 不同的{{ a }}的数量
    says: 跟踪到的不同{{ a }}的数量是{{ number }}。
    asked:
      count_distinct("thing"):
        - '[视频里]一共出现了(几|多少)个不同的{thing}'

  hello:
    reads: 问候
    says: 你好！给我一张图片，我可以描述它、数出或找到里面的东西，也可以识别文字。
    asked:
      hello:
        - (你好|您好|嗨|哈喽|嘿|喂|大家好|你好呀)[！]
        - (早上好|下午好|晚上好|早安|早|中午好)[！]
        - '[你好，](在吗|在不在|你好吗|很高兴认识你|最近怎么样)'
        - (你是谁|你能做什么|你会什么|你有什么功能)

  thanks:
    reads: 道谢
    says: 不客气。
    asked:
      thanks:
        - '[好的，](谢谢|多谢|感谢|谢谢你|辛苦了)[！]'
        - (再见|拜拜)

  other:
    reads: 我做不到的事“{{ a }}”

  custom:
    reads: '{{ b }}'

# What people call the tools.
tools:
  ImageCaption: 描述图片
  VQA: 回答开放式问题
  ObjectDetection: 列出物体
  TextToBbox: 查找物体
  CountGivenObject: 计数
  RegionAttributeDescription: 描述单个物体
  Classify: 分类
  OCR: 识别文字
  ReadField: 读取小票和发票
  LookUp: 查找价格和单元格
  ReadTable: 读取表格
  ReadBarcode: 扫描条码
  SelectPage: 选取页面
  DrawBox: 画框
  Crop: 裁剪
  AddText: 添加文字
  Blur: 打码
  SegmentObject: 抠图
  ImageInfo: 测量尺寸和清晰度
  TrackObjects: 跟踪视频中的物体
  CompareImages: 比较图片
  Calculator: 计算
  ImageToDepth: 生成深度图
  AskAll: 查看所有文件

messages:
  tool_is_off: '这需要工具“{{ tools.get(tool, tool) }}”（{{ tool }}），但它没有启用。'
  language: zh
  describe: '{{ {"short": "请用几个字给这张图片起个中文标题。", "long": "请用一段中文详细描述这张图片。", "alt_text": "请用一句中文为这张图片写替代文本。", "tags":
    "请列出这张图片的五个中文关键词，用逗号隔开。"}.get(style, "请用一句中文描述这张图片。") }}{{ "以这几个字开头：" ~ prefix if prefix }}'
  briefly: '{{ question }} 请简短回答。'
  number: '{{ "大约" if range }} {{ amount }}{{ "（在 %s 到 %s 之间）" % (range[0], range[1]) if range }}'
  verdict: '{{ (["不是", "是的"] if basis != "estimated" else ["可能不是", "可能是"])[value | int] }}。{{ evidence }}'
  of_picture: '{{ name }}：{{ text }}'
  picture: 图片 {{ number }}
  read_as: 我的理解是：{{ reading }}。
  nearest: 我没有理解这个问题。最接近的理解是：{{ reading }}。
  next_step: 下一步：{{ node | words }}。
  model_says: 视觉模型的猜测：{{ ("是。" if value else "否。") if value is boolean else said | chinese }}
  mixed_evidence: 证据不够明确，请核对检测框。虚线框表示存疑。
  tool_says: 目前得到的是：{{ said }}
  not_done: 所以没有继续做：{{ reading }}。
  which_picture: 有多张图片。请说明是哪一张，比如“第一张”。
  not_understood: 我做不到，或者没有理解：“{{ part }}”。
  no_edit: 因为请求有一部分没有完成，所以没有生成图片。
  help: 简单的说法效果最好，比如“有几个杯子？”或“把人打码”。要做更多事，可以用 --provider 接入 LLM。
  refers_to_nothing: 你指的是什么？前面没有提到。请直接说出来，比如“把狗框出来”。
  in_all: '{{ evidence | join }}一共是 {{ number }}。'
  not_found: 没有找到{{ things | words }}。
  which_one: 找到了{{ boxes | tally }}，答案取决于你指哪一个。请指明，比如“最左边的”。
  nothing_hidden: 没有找到{{ things | words }}，所以没有遮住任何东西。
  nothing_to_crop: 没有找到{{ things | words }}，所以没有裁剪。
  no_text_on: 在{{ things | words }}上没有识别到文字。
  not_a_number: '{{ evidence }}这不是可以计算的数。'
  may_be_zero: '{{ evidence | join }}它可能是零，不能作除数。'
  hidden: 已遮住 {{ value }} 个区域。{{ "没有人脸模型，所以遮住了整个头部。" if heads_for_faces }}{% for each in missing %}没有找到{{ each | words }}。{% endfor %}{% if passed_over %}另有 {{ passed_over }} 个被模型判断为不符合描述。模型可能判断错，请检查仍然可见的部分。{% endif %}发布前请再检查一遍。
  caption: '{{ "图中有" ~ boxes | tally ~ "。" if boxes }}{{ "视觉模型的英文描述是：" if is_foreign }}{{ seen }}'
  plates: 车牌号是 {{ texts | join("、") }}。
  chosen: 分类器的猜测：{{ label }}（{{ percent }}%）。
  none_fits: 似乎都不符合。最接近的是“{{ label }}”。
  odds: 分类器的猜测：符合“{{ label }}”的概率是 {{ percent }}%。
  described: '{{ words }}的{{ things | words }}'
  of_page: '{{ "第 " ~ number ~ " 页" if number != "0" else "最后一页" }}：{{ text }}'
  of_bills: "文件里有 {{ bills | length }} 张单据。{% for each in bills %}{{ '\n' }}第 {{ each.page }} 页：{{ each.printed }}{% endfor %}{{ '\n总和是\
    \ %.2f。' % sum if sum is not none }}"
  too_few_items: 找到的带价格的项目不足两个，无法比较。
  mixed_currencies: "{{ evidence | join('\n') }}\n它们的币种不同（{{ currencies | join('、') }}），所以没有合并计算。"
  other_currency: 它的币种是 {{ code }}，我不做汇率换算。
  no_date: '{{ "日期 %s 有不止一种读法，请设置 date_order。" % printed if printed else "它没有记录日期。" }}'
  no_period: 我不知道“{{ words }}”指哪些日子。请给出月份、年份或日期。
  no_page: 它没有第 {{ number }} 页。
  named: '{{ names | listed ~ "。" if names }}'
  of_part: 关于{{ part }}，{{ text }}
  no_files: 没有符合条件的文件。
  no_sample: 请把一张样图和文件夹一起附上。
  needs_video: 这个问题是关于视频的，但没有附上视频。
  no_folder_edit: 要编辑文件夹里的每张图片，请运行批量任务：在“批量”页点击“开始”，或者使用 `agent-app batch --annotate`。
  listed: '{{ names | join("、") }}{{ " 和另外 %d 个" % more if more }}'
  at_once: 这是同时出现的最大数量。
  surveyed: 我查看了 {{ count }} 个文件。{% if unreadable %}{{ unreadable | length }} 个无法读取：{{ unreadable | listed }}。{% endif %}{% if
    unsure %}{{ unsure | length }} 个没有可靠的结果，未计入：{{ unsure | listed }}。{% endif %}{% if doubtful %}{{ doubtful | length }} 个证据不够明确：{{
    doubtful | listed }}。{% endif %}{% if partly_seen %}{{ partly_seen | listed }} 只看了第一页或第一帧。{% endif %}{% if repeated
    %}相同的文件只算一次，未计入：{{ repeated | listed }}。{% endif %}{% if passed_over %}{{ passed_over | length }} 个不是图片：{{ passed_over | listed }}。{% endif %}
  placeholder: 计算{{ expression }}

# The words for each choice. Answers use the first.
choices:
  relation:
    'on': [上, 上面]
    inside: [里, 里面]
    under: [下面, 底下, 下方]
    above: [上方]
    left_of: [左边, 左侧]
    right_of: [右边, 右侧]
    next_to: [旁边, 附近, 边上]
    behind: [后面]
    in_front_of: [前面]
  side:
    left: [左边, 左侧]
    right: [右边, 右侧]
    top: [上方]
    bottom: [下方]
    middle: [中间]
  position:
    top: [上方, 顶部]
    bottom: [下方, 底部]
    left: [左边]
    right: [右边]
    middle: [中间, 中央]
    top_left: [左上角]
    top_right: [右上角]
    bottom_left: [左下角]
    bottom_right: [右下角]
  extreme:
    leftmost: [最左边, 最左侧]
    rightmost: [最右边, 最右侧]
    topmost: [最上面]
    bottommost: [最下面]
    largest: [最大]
    smallest: [最小]
  edge:
    leftmost: [左起, 左边, 从左数]
    rightmost: [右起, 右边, 从右数]
    topmost: [从上数]
    bottommost: [从下数]
  comparison:
    gt: [超过, 多于, 大于]
    ge: [至少, 不少于]
    lt: [少于, 小于, 不到]
    le: [不超过, 最多]
    eq: [正好]
  more:
    gt: [多]
    lt: [少]
  field:
    total: [总金额, 合计]
    subtotal: [小计]
    tax: [税额]
    tip: [小费]
    discount: [折扣]
    change: [找零]
    paid: [付款金额, 现金]
    amount_due: [待付金额]
    currency: [币种]
    date: [日期]
    due_date: [到期日]
    merchant: [商家, 店名]
    invoice_number: [发票号码, 小票号]
  aspect:
    colour: [颜色]
    action: [动作]
    kind: [种类]
    material: [材质]
    place: [地点]
    weather: [天气]
    anywhere: [底部]
    of: ['']
  when:
    during: [之内]
    before: [之前]
    after: [之后]
  grouping:
    by_merchant: [每个商家]
    by_day: [每天]
    by_month: [每月]
    by_year: [每年]
    by_currency: [每个币种]
  style:
    short: [简短的描述]
    long: [详细的描述]
    alt_text: [替代文本]
    tags: [标签]

# Examples of each kind of slot. Users' recipes can use these kinds, and these fragments.
slots:
  number: ['1', '2', '3', '4', '10', '20', '100', '2.5', '14.29', 一, 两, 三, 四, 五, 十, 二十五]
  quote: [你好, 样品, 生日快乐, 草稿, 出口, 仅供参考, Draft, 禁止转载]
  ordinal: [第一, 第二, 第三, 第2, 第四]
  scene: [桥上的小孩, 一碗面条, 一杯牛奶, 两只狗在雪地里玩, 海边日落, 穿红衣服的女孩, 一盘水果]
  period: [三月, 3月, 十二月, 2023年, 2026年3月, 上个月, 今年, 去年]
  reference: [image_1, image_2, image_3, image_12, IMG_0042.jpg, street.png]
  adjective: [红色, 蓝色, 白色, 黑色, 绿色, 黄色, 黑, 白, 空]
  description: [戴帽子, 戴眼镜, 穿红衣服, 坐着, 拿着手机]
  colour: [红色, 白色, 黑色, 黄色]
  label: [姓名, 编号, 规格, 型号, 数量, 单价, 座位, 地址]
  expression: [2+2, (12+8)*3, 17 * 23, 144/12, 2^10, 3.5+4.25, 100-37, （3+4）×5, 45÷9, 6×7, sqrt(144), 19.99*3, -5+12, 12加30,
    7乘8, 7乘以8, 100除以4, 50减8, 50减去8, 200的15%, 根号81, 2的10次方, 9的平方, 3加上5乘2, 16的平方根, 80的百分之20, 5 加 3 乘以 2, 3的立方, 三加五]
  bound: [超过, 多于, 大于, 至少, 少于, 小于, 不到, 最多, 不超过, 正好]

fragments:
  picture: [图, 图片, 照片, 画面, 这张图, 这张图片, 这张照片, 这幅图, 这个图, 图像, 这幅画面]
  in_picture: [<picture>(里|中|上|里面|里边|当中), <picture>(里|中), 在<picture>(里|中|上), (这里|这里面|里面|这上面)]
  written: [<picture>, '[这张|这个](小票|收据|发票|截图|牌子|招牌|文档|标签|菜单|海报|账单)']
  both: ['[这]两张[图|图片|照片]', <picture>]
  a: [个, 只, 辆, 条, 把, 张, 台, 本, 位, 头, 匹, 架, 艘, 棵, 朵, 件, 根, 块, 枚, 瓶, 扇, 盏, 名, 双, 顶, 座, 支, 部, 颗]
  every: [所有, 所有的, 全部, 全部的, 每张, 每条, 每个, 每一个, 每只, 每辆, 那只, 那个, 这些]
  on_paper: ['<written>(上|里|中|上面)[的]', <written>的]
  give: [读出, 提取, 找出, 识别, 读取, 告诉我]
  total: [总价, 总额, 总金额, 合计, 合计金额, 总计, 金额, 实付金额, 消费金额, 总消费]
  write: ['(写上|加上|添加|写)[文字|文本]']
  opening: ['(请|请问|请你|能|可以|能不能|麻烦|麻烦你|麻烦您|劳驾)[，]', '[请|麻烦|你|能|能不能|可以|能否](帮我|帮忙|给我|替我)[看看|看一下|看下|确认一下|检查一下|瞧瞧]', '[请|能|可以]告诉我[，]',
    '(我想知道|我想问一下|想问下|问一下|你知道|你看看|看一下|看看)[，]', (你好|您好|嗨|喂|那个|好的)，]
  closing: [，谢谢, 呢, 呀, 啊, 吧, ，好吗, ，可以吗, ，麻烦了, ，多谢, 哦, ，谢谢你, ，行吗, 来着, 呗, 吗, 嘛, 一下]
  joint: [，然后, ，再, ，并且, 。另外，, ；, ，顺便, ，, 然后]
