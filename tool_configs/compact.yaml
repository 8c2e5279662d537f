# Small weights that answer in about a second on a CPU.
tools: [ImageCaption, VQA, ObjectDetection, TextToBbox, CountGivenObject, OCR, DrawBox, Calculator]
planner: recipes

detector:
  model: facebook/detr-resnet-50
  threshold: 0.85
  shortest_side: 640

# Fetched only when a question names something that the detector has no class for.
phrase_detector:
  model: iSEE-Laboratory/llmdet_tiny
  threshold: 0.4

vision_language:
  model: HuggingFaceTB/SmolVLM-256M-Instruct
  longest_side: 512
  languages: [en]

encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
llm: HuggingFaceTB/SmolLM2-135M-Instruct
