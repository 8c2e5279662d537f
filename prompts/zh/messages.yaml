# Sentences that the agent itself says. `detail` is the cause or the findings, where there are any.
can_answer: 现在可以作答了。
unreadable_reply: 回复里既没有行动也没有最终答案。请写 “Action:” 和 “Action Input:”，或者 “Final Answer:”。
cut_reply: 回复超过了长度限制而被截断。请写得简短一些。
needs_picture: 这个问题需要图片，但没有附上图片。
needs_pictures: 这个问题要比较 {{ detail }} 张图片，请正好附上这么多张。
no_such_picture: 附上的图片里没有 {{ detail }}。
not_covered: 已启用的工具和配方无法回答这个问题。使用 LLM 规划器可以做更多事。
not_covered_without_picture: 没有附上图片，也没有配方适用于这个问题。使用 LLM 规划器可以做更多事。
each_picture_alone: 每张图片是单独看的。使用 LLM 规划器可以把它们联系起来。
estimated: 这是视觉模型的估计，其他工具无法核实。
doubted: 这个回答可能不对：当前的视觉模型不太懂中文，请用英文提问，或者使用 LLM 规划器。
could_not: 我无法回答这个问题。原因：{{ detail }}
stopped: 我在得出答案之前停止了。
known_so_far: 目前已知：{{ detail }}
cancelled: 运行已取消。
not_approved: "{{ detail }} 未获批准，所以没有运行。"
nobody_to_ask: "{{ detail }} 没有运行：它有副作用，而且没有人可以批准。"
not_repeated: "{{ detail }} 有副作用，同样的调用已经请求过一次，不会再次运行。"
blocked: 已拦截：{{ detail }}
