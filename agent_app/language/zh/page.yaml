# What the web app and the batch report say. {} stands for a figure or a name.
# Traditional characters are converted from these.
chat: 对话
batch: 批量
tagline: 就图片、PDF、视频或一批文件提问，每个答案都附有依据。
try_one: 点击一个示例，或在下方附上你自己的文件。
ask: 输入问题，可附上或粘贴文件
attach: 添加文件
send: 发送
panel: 显示或隐藏侧栏
webcam: 摄像头
new: 新对话
delete: 删除
confirm_delete: 要删除“{}”及其图片吗？删除后无法恢复。
past: 历史对话
settings: 设置
tools: 工具
max_turn: LLM 的最多轮数
planner: 规划器
device: 设备
profile: 配置
recipes: 内置（不使用 LLM）
kept_conversations: 对话会一直保留，直到你删除。
kept_batch: 文件和结果会在你最后一次访问的 {} 小时后删除。请及时下载；过期后需要重新添加文件。
expired_upload: 你附上的文件已不在服务器上。未发送的文件只保留一小时，服务器重启后也会清除。请重新添加。
gone: 服务器上已没有这项内容：它已被删除或已过期。请重新添加文件并提问。
removed_files: 这些文件已被移除。可以再次发送，或添加别的文件。
busy: 上一个问题还在处理中。请等待，或先停止它。
crowded: 服务器正忙，请稍后再发送。
offline: 无法连接服务器，正在重试…
lost_turn: 服务器在回答之前重启了，请重新提问。
working: 处理中
loading: 正在加载
steps: 步骤
thought: 思考
action: 行动
observation: 观察
failure: 错误
states:
  measured: 实测
  estimated: 估计
  model: 模型的说法
  unsure: 不确定
  loop: 已停止：陷入循环
  max_turn: 已停止：轮数用完
  error: 失败
  cancelled: 已停止
  corrected: 已更正
advice:
  estimated: 依据不够明确，请核对。
  model: 这不是测量得到的。
  unsure: 请不要依赖这个结果。
approve: 运行
deny: 不要运行
needs_approval: 这一步有副作用，等待你确认
download: 下载
trace: 下载运行记录
download_all: 全部打包下载
page: 第 {} 页
part: '{}（第 {} 张，共 {} 张）'
seconds: '{} 秒'
more: 另有 {} 项
group: 第 {} 组
upload_folder: '{} 个文件'
describe: 描述一下这张图片。
drop: 把图片、PDF、视频或文件夹拖到这里
pick_files: 选择文件
pick_folder: 选择文件夹
clear: 删除文件和结果
confirm_clear: 要删除这些文件和全部结果吗？删除后无法恢复。
file_count: 文件：{} 个
uploading: 正在上传第 {} 个，共 {} 个。请不要关闭页面。
not_uploaded: '{} 未能添加：{}'
too_much: 一批最多 {} 个文件、{} GiB
too_large: 文件超过了 1 GiB
bad_name: 文件名无法使用
question: 问题
batch_hint: 例如：商家、日期和总金额
start: 开始：每个文件一行
ask_all: 就全部文件问一次
stop: 停止
needs_files: 请先添加文件。
is_running: 这一批还在运行，请先停止。
batch_states:
  running: 正在运行。可以关闭页面，稍后再回来。
  done: 已完成。
  stopped: 已停止。点击“开始”可以继续。
  unfinished: 还有文件没有结果。点击“开始”可以继续。
  failed: 因连续失败而停止。已完成的结果都还在，点击“开始”可以重试。
other_settings: '{}（工具 {} 个，最多 {} 轮）'
earlier: 关于这些文件的其他问题：
exports:
  pictures.zip: 图片（zip）
  answers.xlsx: Excel
  answers.csv: CSV
  answers.jsonl: JSON Lines
  answers.parquet: Parquet
  report.html: 报告
  captions.zip: 图片说明（zip）
  coco.json: COCO
  yolo.zip: YOLO（zip）
heads:
  file: 文件
  value: 值
  answer: 答案
  state: 状态
  picture: 图片
  name: 项目
  amount: 金额
  quantity: 数量
  price: 单价
  merchant: 商家
  date: 日期
  due_date: 到期日
  subtotal: 小计
  tax: 税额
  tip: 小费
  total: 总金额
  discount: 折扣
  paid: 实付
  amount_due: 应付金额
  change: 找零
  currency: 币种
  invoice_number: 发票号码
'true': 是
'false': 否
all: 全部
search: 搜索文件和答案
previous: 上一页
next: 下一页
place: 第 {}–{} 行，共 {} 行
as_gallery: 图库
sum: 合计
in_doubt: '{} 项存疑'
no_value: '{} 项没有值'
repeated: '{} 项重复，只算一次'
correct: 更正这个值
by_value: 按“{}”统计
enlarge: 打开 {}
zoom_in: 放大
zoom_out: 缩小
close: 关闭
report: agent-app 报告
sign_in: 登录
sign_out: 退出登录
password: 密码
wrong_password: 密码不正确。
samples:
  - {job: 计数, question: 图里有几个杯子？, files: [coffee.jpg]}
  - {job: 记账, question: 商家、日期、税额和总金额, files: [receipt.png]}
  - {job: 列出小票明细, question: 列出所有商品明细, files: [receipt.png]}
  - {job: 给人脸打码, question: 把人脸打码, files: [astronaut.jpg]}
  - {job: 搜索照片, question: 哪些照片里有猫？, files: [cat.jpg, coffee.jpg, astronaut.jpg, coins.jpg]}
  - {job: 给照片分类, question: 把这些照片分成动物、饮料和人物, files: [astronaut.jpg, cat.jpg, coffee.jpg]}
  - {job: 标出物体, question: 把猫框出来, files: [cat.jpg]}
  - {job: 识别文字, question: 识别图里的文字, files: [receipt.png]}
