# Stronger weights for a CUDA GPU. The planner and the vision tools share one copy of Qwen.
extends: compact
planner: local
gpu_gigabytes: 12

detector:
  model: Roboflow/rf-detr-medium
  threshold: 0.5
  shortest_side: null

vision_language:
  model: Qwen/Qwen3.5-4B
  longest_side: 1280
  languages: [en, zh]

llm: Qwen/Qwen3.5-4B
