# Each error as it is raised, and its Chinese. Braces stand for the same parts in both.

'{}: {}': '{}：{}'
'{} {}': '{}{}'

# Files and questions
the file is empty: 文件是空的
not an image that can be read ({}), nor a PDF or a video ({}): 不是可以读取的图片（{}）、PDF 或视频（{}）
more than the limit of {} megapixels: 超过了 {} 百万像素的上限
more than the limit of {} pages: 超过了 {} 页的上限
larger than the limit of {} GiB: 超过了 {} GiB 的上限
longer than the limit of {} minutes: 超过了 {} 分钟的上限
the image is truncated or damaged ({}): 图片不完整或已损坏
the image has no pixels: 图片没有像素
the PDF is truncated or damaged: PDF 不完整或已损坏
the PDF is encrypted; save a copy without its password: PDF 已加密，请另存一份没有密码的副本
the video is truncated or damaged: 视频不完整或已损坏
'the video is truncated: it ends at {:.1f} s of {:.1f}': 视频不完整：只有 {:.1f} 秒，应有 {:.1f} 秒
the file has no video: 文件里没有视频画面
the question must be some text: 请输入问题
the question is longer than the limit of {} characters: 问题超过了 {} 个字符的上限

# Finding things
The detector has no class for {!r}: 检测器没有“{}”这个类别
The detector knows only some kinds of {} ({}) and saw none: 检测器只认识“{}”中的几类（{}），而且都没有看到
There is no face model: 没有人脸模型
'{}, and the open-vocabulary detector is off.': '{}，而开放词表检测器没有启用。'
'{}, and the open-vocabulary detector reads only English.': '{}，而开放词表检测器只懂英文。'
'{}. The open-vocabulary detector found none, which is too weak to rely on.': '{}。开放词表检测器没有找到，但这不足以说明没有。'
'{}. {}.': '{}。{}。'
The vision model checks {!r}, and needs it in English.: “{}”要由视觉模型判断，而它只懂英文。
There are more than {} to check one by one.: 需要逐个判断的目标超过了 {} 个。
Name the object to look for.: 请说明要找什么。
Boxes do not show depth. VQA may be able to answer.: 从检测框看不出前后关系。
The detector did not see the thing that they are placed by. VQA may be able to answer.: 检测器没有看到作为参照的物体。
Give 1 to {} labels.: 请给出 1 到 {} 个类别。

# Editing
No {} found, so nothing was hidden.: 没有找到{}，所以没有遮住任何东西。
No {} was found, so there is nothing to cut out.: 没有找到{}，所以没有可以抠出的东西。
Give one box, not {}.: 需要一个区域，但有 {} 个。
The profile {} has no depth model.: 配置 {} 里没有深度模型。
The text must have 1 to {} characters.: 文字的长度必须是 1 到 {} 个字符。
'The text was not added: {}.': 没有加上文字：{}。

# Reading
No {} could be found in the text of the image.: 图中的文字里没有找到“{}”。
No table could be found in the text of the image.: 图中的文字里没有找到表格。
Much of it is illegible.: 很多文字看不清。
'{} for {}': '{1}的{0}'
price: 价格

# Pages and video
There is no page {}. The file has {}.: 没有第 {} 页，文件共有 {} 页。
The file has {} pages, and {} takes one.: 文件有 {} 页，而这项操作一次只能处理一页。
'Name it, as in: on page 2.': 请说明是哪一页，比如“第 2 页”。
'{} takes a still picture, and this is a video.': 这项操作只适用于图片，而这是视频。
This takes a video. CountGivenObject counts in a picture.: 这项操作只适用于视频。

# Arithmetic
The expression is longer than {} characters.: 算式超过了 {} 个字符。
Division by zero has no result.: 除数不能是零。
The result has more than {} digits.: 结果超过了 {} 位。
'{!r} is not arithmetic with a real result. Use digits and + - * / ^ ( ).': “{}”不是有实数结果的算式。请使用数字和 + - * / ^ ( )。
'{} looks like a date, and I work with numbers only. If it is a sum, add brackets.': '{} 看起来是日期。如果它是算式，请加上括号。'
Adding a percentage can mean two things. Write 200 * 1.1 or 200 + 0.1.: 加上百分数有两种意思。请写成 200 * 1.1 或 200 + 0.1。

# Models
The model {} could not be loaded ({}): 无法加载模型 {}（{}）
The model {} could not be fetched from the Hugging Face Hub (`agent-app doctor --download` fetches it, with a network):
  无法从 Hugging Face Hub 下载模型 {}（联网后可以用 `agent-app doctor --download` 下载）
The vision model gave no answer.: 视觉模型没有回答。
The vision endpoint gave no answer.: 视觉服务没有回答。
The vision endpoint cut its answer short.: 视觉服务的回答被截断了。
The question is longer than the {} tokens that the vision model can read.: 问题超过了视觉模型能读的 {} 个 token。
'{} gave no result within {:g} s.': '{} 在 {:g} 秒内没有给出结果。'

# Endpoints
'{} did not answer within {:g} s. Raise `timeout` if the model is slow.': '{} 在 {:g} 秒内没有响应。如果模型较慢，请调大 `timeout`。'
'{} cannot be reached. Check the base URL, and that the server is running.': 无法连接 {}。请检查地址，并确认服务已经启动。
The reply from {} broke off ({}).: '{} 的回复中断了（{}）。'
The reply from {} did not end. Set `max_tokens`, or raise `timeout`.: '{} 的回复没有结束。请设置 `max_tokens`，或调大 `timeout`。'
'{} withheld its reply as sensitive.': '{} 认为内容敏感，没有给出回复。'
'{} answered with a web page.': '{} 返回的是网页。'
'{} answered {}.': '{} 返回了 {}。'
'{} answered {} ({}).': '{} 返回了 {}（{}）。'
'The key was refused: check {} in the environment or in .env.': 密钥被拒绝，请检查环境变量或 .env 里的 {}。
'No key was sent: set {} in the environment or in .env.': 没有发送密钥，请在环境变量或 .env 里设置 {}。
a variable, named by `key_variable`,: '`key_variable` 指定的变量'
The account has no balance left.: 账户余额不足。
That is a rate limit. Lower `concurrency`, or raise `retries`.: 请求过于频繁。请调小 `concurrency`，或调大 `retries`。
Give the server a longer context, or set `context_tokens` to what it has.: 请加大服务的上下文长度，或把 `context_tokens` 设为它的实际长度。
It does not know the model {!r}; set --model.: 它没有模型“{}”，请设置 --model。
It does not know the model {!r}; set --model to one of {}.: 它没有模型“{}”，请把 --model 设为其中之一：{}。
Check the base URL.: 请检查地址。
'The base URL usually ends in a version path: try {}/v1.': 地址通常以版本号结尾，请试试 {}/v1。
Tried {} times.: 共尝试了 {} 次。
Name the model to use at {} with --model.: 请用 --model 指定 {} 上的模型。
It has {}.: 它提供：{}。
It lists none.: 它没有列出任何模型。
The prompt, of about {} tokens, may not fit, and this server would drop the question from it.:
  提示词约有 {} 个 token，可能放不下，而这个服务会丢掉其中的问题。
Give the server a longer context, and set `context_tokens` to match.: 请加大服务的上下文长度，并相应地设置 `context_tokens`。

# Corrections
Type a value.: 请输入一个值。
Type a number.: 请输入数字。
Type a date, such as 2026-03-14.: 请输入日期，比如 2026-03-14。
Type yes or no.: 请输入“是”或“否”。
Type a currency's code, such as EUR.: 请输入币种代码，比如 CNY。
