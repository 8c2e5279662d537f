# OpenAI-compatible services by name. Every request streams, has one leading system message and alternating roles,
# and carries no `stop` or `tool_choice`, so only the differences that remain are listed.
openai:
  base_url: https://api.openai.com/v1
  key_variable: OPENAI_API_KEY
  # Reasoning models refuse max_tokens.
  token_limit_field: max_completion_tokens
  # It comes as a 429, which no waiting cures.
  no_balance_code: insufficient_quota

zhipu:
  base_url: https://open.bigmodel.cn/api/paas/v4
  key_variable: ZHIPUAI_API_KEY
  highest_temperature: 1
  # It has no stream_options, and reports usage in the last chunk unasked.
  asks_for_usage: false
  no_balance_code: "1113"

dashscope:
  base_url: https://dashscope.aliyuncs.com/compatible-mode/v1
  key_variable: DASHSCOPE_API_KEY
  highest_temperature: 1.99
  # Its insufficient_quota is a limit on tokens a minute.
  no_balance_code: Arrearage

deepseek:
  base_url: https://api.deepseek.com
  key_variable: DEEPSEEK_API_KEY
  # It thinks by default, and then refuses tool calls whose reasoning is not sent back.
  extra_body: {thinking: {type: disabled}}

ollama:
  base_url: http://localhost:11434/v1
  # It samples at 1.0 unless told otherwise, whatever the model's own file says.
  temperature: 0.2
  # It drops the oldest messages of a prompt that does not fit, without a word.
  truncates_silently: true
  context_tokens: 4096

vllm:
  base_url: http://localhost:8000/v1
  key_variable: VLLM_API_KEY
  is_self_hosted: true

lmdeploy:
  base_url: http://localhost:23333/v1

llama.cpp:
  base_url: http://localhost:8080/v1
  key_variable: LLAMA_API_KEY
  is_self_hosted: true
