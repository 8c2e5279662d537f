# Chinese words under their English names, since detectors and small vision models read only English.
# They are simplified; traditional characters are converted. Answers use the first word of each list.

things:
  {person: [人, 人物, 人类, 人员, 每个人], bicycle: [自行车, 单车, 脚踏车], car: [汽车, 小汽车], motorcycle: [摩托车, 摩托, 机车, 电单车], airplane: [
      飞机], bus: [公交车, 公共汽车, 巴士, 大巴, 大巴车, 公交, 客车, 公车], train: [火车, 列车], truck: [卡车, 货车], boat: [船, 船只], traffic light: [
      红绿灯, 交通灯, 信号灯, 交通信号灯], fire hydrant: [消防栓, 消火栓], stop sign: [停车标志, 停止标志], parking meter: [停车计时器, 停车收费表], bench: [
      长椅, 长凳], bird: [鸟, 小鸟, 鸟儿], cat: [猫, 猫咪, 小猫, 猫猫], dog: [狗, 小狗, 狗狗, 犬], horse: [马, 马匹], sheep: [羊, 绵羊], cow: [
      牛], elephant: [大象, 象], bear: [熊], zebra: [斑马], giraffe: [长颈鹿], backpack: [背包, 双肩包], umbrella: [雨伞, 伞], handbag: [
      手提包], tie: [领带], suitcase: [行李箱, 旅行箱, 手提箱], frisbee: [飞盘], skis: [滑雪板, 双板滑雪板], snowboard: [单板滑雪板], sports ball: [
      运动用球], kite: [风筝], baseball bat: [棒球棒, 棒球棍, 球棒], baseball glove: [棒球手套], skateboard: [滑板], surfboard: [冲浪板], tennis racket: [
      网球拍], bottle: [瓶子, 瓶], wine glass: [酒杯, 高脚杯, 红酒杯], cup: [杯子, 杯, 水杯], fork: [叉子, 餐叉], knife: [刀, 刀子, 餐刀], spoon: [
      勺子, 汤匙, 勺], bowl: [碗], banana: [香蕉], apple: [苹果], sandwich: [三明治], orange: [橙子, 橘子], broccoli: [西兰花, 西蓝花], carrot: [
      胡萝卜], hot dog: [热狗], pizza: [披萨, 比萨, 比萨饼], donut: [甜甜圈], cake: [蛋糕], chair: [椅子], couch: [沙发], potted plant: [
      盆栽], bed: [床], dining table: [餐桌, 饭桌], toilet: [马桶, 坐便器], tv: [电视, 电视机], laptop: [笔记本电脑, 笔电], mouse: [鼠标, 滑鼠],
    remote: [遥控器], keyboard: [键盘], cell phone: [手机], microwave: [微波炉], oven: [烤箱], toaster: [烤面包机], sink: [水槽, 洗手池,
      水池], refrigerator: [冰箱], book: [书, 书本, 书籍], clock: [时钟, 钟, 钟表], vase: [花瓶], scissors: [剪刀], teddy bear: [泰迪熊,
      玩具熊], hair drier: [吹风机], toothbrush: [牙刷], vehicle: [车辆, 车, 车子, 交通工具], animal: [动物], pet: [宠物], fruit: [水果], furniture: [
      家具], appliance: [家电], utensil: [餐具], bag: [包, 包包], ball: [球], table: [桌子, 桌], phone: [电话], aircraft: [飞行器], racket: [
      球拍], man: [男人, 男士, 男性], woman: [女人, 女士, 女性], child: [小孩, 孩子, 儿童, 小朋友, 小孩子], boy: [男孩], girl: [女孩], baby: [婴儿,
      宝宝], face: [人脸, 脸, 脸部, 面部, 面孔], hand: [手], eye: [眼睛], hair: [头发], student: [学生], worker: [工人], police officer: [
      警察], astronaut: [宇航员], hat: [帽子], helmet: [头盔, 安全帽], mask: [口罩], glasses: [眼镜], shoe: [鞋, 鞋子], shirt: [衬衫, 上衣],
    clothing: [衣服], dress: [裙子], glove: [手套], watch: [手表], ring: [戒指], coin: [硬币], banknote: [钞票, 纸币], key: [钥匙], wallet: [
      钱包], pen: [笔, 钢笔], pencil: [铅笔], box: [盒子, 箱子], plate: [盘子], saucer: [碟子], chopstick: [筷子], pot: [锅], can: [易拉罐,
      罐子], candle: [蜡烛], lamp: [台灯, 灯], mirror: [镜子], pillow: [枕头], towel: [毛巾], curtain: [窗帘], window: [窗户, 窗], door: [
      门], wall: [墙], shelf: [书架, 架子], desk: [书桌], trash can: [垃圾桶], computer: [电脑], monitor: [显示器], camera: [相机, 照相机],
    headphone: [耳机], guitar: [吉他], piano: [钢琴], toy: [玩具], balloon: [气球], football: [足球], basketball: [篮球], flag: [
      旗子, 旗帜, 国旗], sign: [标志, 招牌, 路牌], logo: [商标], barcode: [条形码], qr code: [二维码], stamp: [印章], signature: [签名], license plate: [
      车牌, 车牌号, 车牌号码, 牌照], wheel: [轮子, 车轮], taxi: [出租车, 计程车, 的士], scooter: [电动车], helicopter: [直升机], rocket: [火箭], street light: [
      路灯], building: [建筑, 楼, 大楼], house: [房子], tower: [塔], bridge: [桥], fence: [栅栏], tent: [帐篷], ladder: [梯子], tree: [
      树, 树木], flower: [花, 花朵], leaf: [叶子, 树叶], plant: [植物], mountain: [山], cloud: [云], sky: [天空], sun: [太阳], moon: [
      月亮], star: [星星], stone: [石头], fish: [鱼], duck: [鸭子, 鸭], chicken: [鸡], goose: [鹅], pig: [猪], goat: [山羊], rabbit: [
      兔子], rat: [老鼠], monkey: [猴子], panda: [熊猫], lion: [狮子], tiger: [老虎], wolf: [狼], fox: [狐狸], deer: [鹿], snake: [
      蛇], turtle: [乌龟], butterfly: [蝴蝶], bee: [蜜蜂], egg: [鸡蛋, 蛋], bread: [面包], cookie: [饼干], hamburger: [汉堡], dumpling: [
      饺子], strawberry: [草莓], grape: [葡萄], watermelon: [西瓜], lemon: [柠檬], pear: [梨], peach: [桃子], tomato: [西红柿, 番茄],
    potato: [土豆], coffee: [咖啡], pill: [药片], screw: [螺丝], brick: [砖], luggage: [行李], pedestrian: [行人, 路人], dairy cow: [
      奶牛], ship: [轮船], dinghy: [小船], sedan: [轿车, 小轿车], schoolbag: [书包], kitten: [幼猫, 小奶猫], puppy: [幼犬], pony: [小马],
    lamb: [小羊, 羊羔, 羔羊], mug: [马克杯], adult: [大人, 成年人], labrador: [拉布拉多], golden retriever: [金毛], german shepherd: [德牧, 德国牧羊犬],
    poodle: [贵宾犬, 泰迪犬], husky: [哈士奇], corgi: [柯基]}

colours:
  {red: [红色, 红], orange: [橙色], yellow: [黄色, 黄], green: [绿色, 绿], blue: [蓝色, 蓝], purple: [紫色, 紫], pink: [粉色, 粉红色], brown: [
      棕色, 褐色], black: [黑色, 黑], white: [白色, 白], gray: [灰色, 灰, 银色]}

# The other words of a description or a position.
words:
  {with: [带, 带着, 有], wearing: [戴, 戴着, 穿, 穿着, 戴了, 穿了], holding: [拿, 拿着, 抱着, 打着], carrying: [背着, 提着], riding: [骑, 骑着],
    sitting: [坐着], standing: [站着], lying down: [躺着, 趴着], running: [跑步, 奔跑], walking: [走路], sleeping: [睡觉], smiling: [
      笑, 微笑], flying: [飞], empty: [空], open: [开着, 打开], wooden: [木, 木头, 木制], plastic: [塑料], metal: [金属], glass: [玻璃],
    closed: [关着], asleep: [睡着], awake: [醒着], eating: [吃东西], drinking: [喝东西], reading: [看书], cooking: [做饭], playing: [玩],
    talking: [说话], jumping: [跳], swimming: [游泳], surfing: [冲浪], skiing: [滑雪], skateboarding: [玩滑板], driving: [开车], grazing: [吃草],
    looking: [看], posing: [摆姿势], waiting: [等待], working: [工作], resting: [休息], parked: [停着], tennis: [网球], baseball: [棒球],
    soccer: [足球], wood: [木头], leather: [皮革, 皮], ceramic: [陶瓷], paper: [纸], fabric: [布], cotton: [棉], concrete: [混凝土], steel: [钢],
    sunny: [晴天], cloudy: [多云], overcast: [阴天], rainy: [下雨], snowy: [下雪], foggy: [有雾], clear: [晴朗], daytime: [白天], night: [
      晚上, 夜晚], sunset: [日落], winter: [冬天], summer: [夏天], indoors: [室内], outdoors: [室外, 户外], inside: [室内], outside: [室外],
    kitchen: [厨房], bathroom: [浴室, 卫生间], bedroom: [卧室], living room: [客厅], office: [办公室], restaurant: [餐厅], cafe: [咖啡馆],
    coffee shop: [咖啡店], store: [商店], street: [街道], city: [城市], park: [公园], beach: [海滩, 沙滩], ocean: [海], lake: [湖], river: [
      河], forest: [森林], field: [田野], grass: [草地], farm: [农场], zoo: [动物园], airport: [机场], station: [车站], stadium: [体育场], court: [
      球场], home: [家里], studio: [摄影棚], tabby: [虎斑猫], espresso: [浓缩咖啡], tea: [茶], water: [水], wine: [葡萄酒], beer: [啤酒], and: [
      和], dark: [深], light: [浅], clean: [干净], dirty: [脏], old: [旧], new: [新], happy: [开心], round: [圆], square: [方], nothing: [没有东西],
    big: [大], small: [小], top: [顶部, 上方, 上], bottom: [底部, 下方, 下], left: [左], right: [右], middle: [中间, 中央], ? '' : [的,
      在, 正在, 边, 角]}
