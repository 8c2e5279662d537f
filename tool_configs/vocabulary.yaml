# The words that people use for things. English words are singular: plurals are derived.
# In each list the first Chinese word is the one that answers use.

# A detector's class, and words that mean all of it and nothing else. "Woman" and "taxi" are only part of a class.
classes:
  person: [human, human being, individual, folk, someone, somebody, anyone, anybody, everyone, everybody, 人, 人物, 人类, 人员, 行人]
  bicycle: [bike, pushbike, 自行车, 单车, 脚踏车]
  car: [automobile, auto, motorcar, 汽车, 小汽车, 轿车, 小轿车]
  motorcycle: [motorbike, motor bike, motor cycle, 摩托车, 摩托]
  airplane: [aeroplane, plane, air plane, 飞机]
  bus: [公交车, 公共汽车, 巴士, 大巴, 大巴车, 公交, 客车]
  train: [火车, 列车]
  truck: [lorry, 卡车, 货车]
  boat: [ship, 船, 船只, 小船, 轮船]
  traffic light: [traffic signal, stoplight, stop light, 红绿灯, 交通灯, 信号灯, 交通信号灯]
  fire hydrant: [hydrant, 消防栓, 消火栓]
  stop sign: [停车标志, 停止标志]
  parking meter: [停车计时器, 停车收费表]
  bench: [长椅, 长凳]
  bird: [birdie, 鸟, 小鸟, 鸟儿]
  cat: [kitten, kitty, 猫, 猫咪, 小猫]
  dog: [puppy, pup, doggy, doggie, doggo, 狗, 小狗, 狗狗, 犬]
  horse: [pony, 马, 马匹]
  sheep: [lamb, 羊, 绵羊]
  cow: [cattle, 牛, 奶牛]
  elephant: [大象, 象]
  bear: [熊]
  zebra: [斑马]
  giraffe: [长颈鹿]
  backpack: [rucksack, back pack, 背包, 双肩包, 书包]
  umbrella: [parasol, 雨伞, 伞]
  handbag: [purse, hand bag, 手提包]
  tie: [necktie, neck tie, 领带]
  suitcase: [luggage, 行李箱, 旅行箱, 手提箱]
  frisbee: [flying disc, 飞盘]
  skis: [pair of skis, pairs of skis, 滑雪板, 双板滑雪板]
  snowboard: [单板滑雪板]
  sports ball: [运动用球]
  kite: [风筝]
  baseball bat: [棒球棒, 棒球棍, 球棒]
  baseball glove: [baseball mitt, 棒球手套]
  skateboard: [skate board, 滑板]
  surfboard: [surf board, 冲浪板]
  tennis racket: [tennis racquet, 网球拍]
  bottle: [瓶子, 瓶]
  wine glass: [wineglass, 酒杯, 高脚杯, 红酒杯]
  cup: [mug, 杯子, 杯, 水杯]
  fork: [叉子, 餐叉]
  knife: [刀, 刀子, 餐刀]
  spoon: [勺子, 汤匙, 勺]
  bowl: [碗]
  banana: [香蕉]
  apple: [苹果]
  sandwich: [三明治]
  orange: [橙子, 橘子]
  broccoli: [西兰花, 西蓝花]
  carrot: [胡萝卜]
  hot dog: [hotdog, 热狗]
  pizza: [披萨, 比萨, 比萨饼]
  donut: [doughnut, 甜甜圈]
  cake: [蛋糕]
  chair: [椅子]
  couch: [sofa, settee, 沙发]
  potted plant: [pottedplant, pot plant, houseplant, house plant, 盆栽]
  bed: [床]
  dining table: [diningtable, dinner table, 餐桌, 饭桌]
  toilet: [马桶, 坐便器]
  tv: [television, tvmonitor, tv set, 电视, 电视机]
  laptop: [laptop computer, notebook computer, 笔记本电脑]
  mouse: [computer mouse, 鼠标]
  remote: [remote control, 遥控器]
  keyboard: [computer keyboard, 键盘]
  cell phone: [cellphone, mobile phone, smartphone, smart phone, 手机]
  microwave: [microwave oven, 微波炉]
  oven: [烤箱]
  toaster: [烤面包机]
  sink: [washbasin, 水槽, 洗手池, 水池]
  refrigerator: [fridge, 冰箱]
  book: [书, 书本, 书籍]
  clock: [时钟, 钟, 钟表]
  vase: [花瓶]
  scissors: [pair of scissors, pairs of scissors, 剪刀]
  teddy bear: [teddy, teddybear, 泰迪熊, 玩具熊]
  hair drier: [hair dryer, hairdryer, blow dryer, 吹风机]
  toothbrush: [tooth brush, 牙刷]

# Words that are wider than the classes listed for them. Finding none of those classes proves nothing.
groups:
  vehicle: {words: [车辆, 车, 车子, 交通工具], classes: [bicycle, car, motorcycle, airplane, bus, train, truck, boat]}
  animal: {words: [动物], classes: [bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe]}
  pet: {words: [宠物], classes: [cat, dog]}
  fruit: {words: [piece of fruit, pieces of fruit, 水果], classes: [banana, apple, orange]}
  furniture: {words: [piece of furniture, pieces of furniture, 家具], classes: [bench, chair, couch, bed, dining table]}
  appliance: {words: [kitchen appliance, 家电], classes: [microwave, oven, toaster, refrigerator]}
  utensil: {words: [cutlery, silverware, 餐具], classes: [fork, knife, spoon]}
  bag: {words: [包, 包包], classes: [backpack, handbag, suitcase]}
  ball: {words: [球], classes: [sports ball]}
  table: {words: [桌子, 桌], classes: [dining table]}
  phone: {words: [电话], classes: [cell phone]}
  aircraft: {words: [飞行器], classes: [airplane]}
  racket: {words: [racquet, 球拍], classes: [tennis racket]}

irregular_plurals:
  {person: people, man: men, woman: women, child: children, mouse: mice, knife: knives, leaf: leaves, shelf: shelves,
   wolf: wolves, ox: oxen, goose: geese, tooth: teeth, foot: feet, tomato: tomatoes, potato: potatoes, sheep: sheep, fish: fish,
   deer: deer, cattle: cattle, skis: skis, scissors: scissors, glasses: glasses, luggage: luggage, broccoli: broccoli,
   furniture: furniture, cutlery: cutlery, silverware: silverware, aircraft: aircraft}

# English for things outside the classes, because the phrase detector and small vision models read no Chinese.
translations:
  {man: [男人, 男士, 男性], woman: [女人, 女士, 女性], child: [小孩, 孩子, 儿童, 小朋友], boy: [男孩], girl: [女孩], baby: [婴儿, 宝宝],
   face: [人脸, 脸], hand: [手], eye: [眼睛], hair: [头发], student: [学生], worker: [工人], police officer: [警察],
   astronaut: [宇航员], hat: [帽子], helmet: [头盔, 安全帽], mask: [口罩], glasses: [眼镜], shoe: [鞋, 鞋子], shirt: [衬衫, 上衣],
   clothing: [衣服], dress: [裙子], glove: [手套], watch: [手表], ring: [戒指], coin: [硬币], banknote: [钞票, 纸币], key: [钥匙],
   wallet: [钱包], pen: [笔, 钢笔], pencil: [铅笔], box: [盒子, 箱子], plate: [盘子], saucer: [碟子], chopstick: [筷子], pot: [锅],
   can: [易拉罐, 罐子], candle: [蜡烛], lamp: [台灯, 灯], mirror: [镜子], pillow: [枕头], towel: [毛巾], curtain: [窗帘],
   window: [窗户, 窗], door: [门], wall: [墙], shelf: [书架, 架子], desk: [书桌], trash can: [垃圾桶], computer: [电脑],
   monitor: [显示器], camera: [相机, 照相机], headphone: [耳机], guitar: [吉他], piano: [钢琴], toy: [玩具], balloon: [气球],
   football: [足球], basketball: [篮球], flag: [旗子, 旗帜, 国旗], sign: [标志, 招牌, 路牌], logo: [商标], barcode: [条形码],
   qr code: [二维码], stamp: [印章], signature: [签名], license plate: [车牌], wheel: [轮子, 车轮], taxi: [出租车],
   scooter: [电动车], helicopter: [直升机], rocket: [火箭], street light: [路灯], building: [建筑, 楼, 大楼], house: [房子],
   tower: [塔], bridge: [桥], fence: [栅栏], tent: [帐篷], ladder: [梯子], tree: [树, 树木], flower: [花, 花朵], leaf: [叶子, 树叶],
   plant: [植物], mountain: [山], cloud: [云], sky: [天空], sun: [太阳], moon: [月亮], star: [星星], stone: [石头], fish: [鱼],
   duck: [鸭子, 鸭], chicken: [鸡], goose: [鹅], pig: [猪], goat: [山羊], rabbit: [兔子], rat: [老鼠], monkey: [猴子], panda: [熊猫],
   lion: [狮子], tiger: [老虎], wolf: [狼], fox: [狐狸], deer: [鹿], snake: [蛇], turtle: [乌龟], butterfly: [蝴蝶], bee: [蜜蜂],
   egg: [鸡蛋, 蛋], bread: [面包], cookie: [饼干], hamburger: [汉堡], dumpling: [饺子], strawberry: [草莓], grape: [葡萄],
   watermelon: [西瓜], lemon: [柠檬], pear: [梨], peach: [桃子], tomato: [西红柿, 番茄], potato: [土豆], coffee: [咖啡],
   pill: [药片], screw: [螺丝], brick: [砖]}

# Words for only some of a class. Each box of the class is shown to the vision model.
kinds:
  person: [man, woman, child, kid, boy, girl, baby, adult, lady, guy]
  car: [taxi]

# The words that narrow a thing down, under the name that the code knows them by.
modifiers:
  colours:
    {red: [红色, 红], orange: [橙色], yellow: [黄色, 黄], green: [绿色, 绿], blue: [蓝色, 蓝], purple: [紫色, 紫],
     pink: [粉色, 粉红色], brown: [棕色, 褐色], black: [黑色, 黑], white: [白色, 白], gray: [grey, silver, 灰色, 灰, 银色]}
  selectors:
    leftmost: [left most, far left, left, 最左边, 最左侧, 最左]
    rightmost: [right most, far right, right, 最右边, 最右侧, 最右]
    topmost: [top most, highest, uppermost, 最上面, 最上方, 最上边]
    bottommost: [bottom most, lowest, 最下面, 最下方, 最下边]
    largest: [biggest, larger, bigger, 最大]
    smallest: [tiniest, smaller, 最小]
    middle: [central, center, centre, 中间, 最中间]
  sides: {left: [左边, 左侧], right: [右边, 右侧], top: [上方, 上边], bottom: [下方, 下边]}
  relations:
    "on": [on top of, 上, 上面]
    in: [inside, inside of, 里, 里面, 中]
    under: [below, beneath, underneath, 下, 下面, 下方, 底下]
    above: [over, 上方]
    left of: [to the left of, on the left of, 左边, 左侧]
    right of: [to the right of, on the right of, 右边, 右侧]
    next to: [at, near, beside, close to, 旁边, 附近, 旁, 边上]
  having:
    with: [带, 带着, 有]
    wearing: [in, 戴, 戴着, 穿, 穿着]
    holding: [拿, 拿着, 抱着, 打着]
    carrying: [背着, 提着]
    riding: [骑, 骑着]
