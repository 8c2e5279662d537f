"""What the page says, in English and Chinese."""

from agent_app.language import Language

_TEXTS = {
    "chat": ("Chat", "对话"),
    "batch": ("Batch", "批量"),
    "tagline": ("Ask about a picture. Get an answer you can check.", "就图片提问，得到可以核实的答案。"),
    "ask": ("Ask a question, and attach or paste pictures", "输入问题，可附上或粘贴图片"),
    "webcam": ("Webcam", "摄像头"),
    "new": ("New conversation", "新对话"),
    "delete": ("Delete this conversation", "删除此对话"),
    "past": ("Conversations", "历史对话"),
    "settings": ("Settings", "设置"),
    "tools": ("Tools", "工具"),
    "max_turn": ("Most turns", "最多轮数"),
    "planner": ("Planner", "规划器"),
    "device": ("Device", "设备"),
    "profile": ("Profile", "配置"),
    "recipes": ("recipes (no LLM)", "配方（不使用 LLM）"),
    "working": ("Working", "处理中"),
    "loading": ("Loading", "正在加载"),
    "thought": ("Thought", "思考"),
    "action": ("Action", "行动"),
    "observation": ("Observation", "观察"),
    "failure": ("Error", "错误"),
    "measured": ("Measured", "实测"),
    "model": ("A model's say-so", "模型的说法"),
    "unsure": ("Unsure", "不确定"),
    "loop": ("Stopped: going in circles", "已停止：陷入循环"),
    "max_turn_status": ("Stopped: out of turns", "已停止：轮数用完"),
    "error": ("Failed", "失败"),
    "cancelled": ("Stopped", "已停止"),
    "download": ("Download", "下载"),
    "trace": ("Download trace", "下载运行记录"),
    "pictures": ("Pictures", "图片"),
    "question": ("Question for each picture", "对每张图片提的问题"),
    "start": ("Start", "开始"),
    "stop": ("Stop", "停止"),
    "csv": ("Download CSV", "下载 CSV"),
    "needs_files": ("Add some pictures first.", "请先添加图片。"),
    "describe": ("Describe this picture.", "描述一下这张图片。"),
}
TEXTS: dict[Language, dict[str, str]] = {
    "en": {name: pair[0] for name, pair in _TEXTS.items()},
    "zh": {name: pair[1] for name, pair in _TEXTS.items()},
}
EXAMPLES = (
    ("How many cups are there?", "coffee.jpg"),
    ("What is the total?", "receipt.png"),
    ("Describe this picture.", "astronaut.jpg"),
    ("把猫框出来", "cat.jpg"),
)
