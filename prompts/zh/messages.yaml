# Sentences that the agent itself says. `detail` is the cause or the findings, where there are any.
can_answer: 现在可以作答了。
unreadable_reply: 回复里既没有行动也没有最终答案。请写 “Action:” 和 “Action Input:”，或者 “Final Answer:”。
cut_reply: 回复超过了长度限制而被截断。请写得简短一些。
needs_picture: 这个问题需要图片，但没有附上图片。
needs_pictures: 这个问题要比较 {{ detail }} 张图片，请正好附上这么多张。
no_such_picture: 附上的图片里没有 {{ detail }}。
not_covered: 没有 LLM 时，已启用的工具无法回答这个问题。可以用 --provider 接入 LLM。
each_picture_alone: 每张图片是单独看的。使用 LLM 规划器可以把它们联系起来。
estimated: 这个结果依据的是视觉模型的猜测。
low_confidence: 模型没有把握，这只是猜测。更强的模型（比如用 --provider 接入的 LLM）也许能回答。
unread_language: 当前的视觉模型不懂中文。请用英文提问，或者用 --provider 接入 LLM。
illegible: 图中有文字，但没能可靠地识别。它可能是镜像的、模糊的，或者不是中文或拉丁字母。
more_frames: 这个文件还有更多页或帧，这个工具只读了第一页。请把每一页另存为单独的图片再提问。
frames_differ: 我查看的几帧给出了不同的答案。
no_result: 所以没有可靠的结果。
not_borne_out: 其余的内容不能印证这个值，或者还有别的可能，请核对。
not_on_every_bill: 文件里有的单据上没有找到这一项。
not_hidden: 没有遮住任何东西，所以没有生成图片。
could_not: 我无法回答这个问题。原因：{{ detail }}
stopped: 我在得出答案之前停止了。
known_so_far: 目前已知：{{ detail }}
cancelled: 运行已取消。
not_approved: "{{ detail }} 未获批准，所以没有运行。"
nobody_to_ask: "{{ detail }} 没有运行：它有副作用，而且没有人可以批准。"
not_repeated: "{{ detail }} 有副作用，同样的调用已经请求过一次，不会再次运行。"
blocked: 已拦截：{{ detail }}
not_looked: 没有任何工具查看过图片，所以这个说法没有依据。
not_made: 没有任何工具生成这样的图片或文件。
# An LLM is told these in place of the message of the same name, whose advice is for a person.
low_confidence_for_llm: 视觉模型没有把握。请用别的工具核对，或者说明无法判断。
unread_language_for_llm: 视觉模型只懂英文。请用英文重新提问。
more_frames_for_llm: 这个工具只看了第一页或第一帧。请在答案里说明。
