# Stronger weights for a CUDA GPU. The planner and the vision tools share one copy of Qwen.
extends: compact
tools: [ImageCaption, VQA, ObjectDetection, TextToBbox, CountGivenObject, RegionAttributeDescription, Classify, OCR,
        ReadField, LookUp, ReadTable, ReadBarcode, SelectPage, DrawBox, Crop, AddText, Blur, SegmentObject, ImageInfo,
        TrackObjects, CompareImages, Calculator, ImageToDepth]
# The LLM gets only what the built-in planner cannot answer.
planner: recipes,local
gpu_gigabytes: 12

detector:
  model: Roboflow/rf-detr-medium
  threshold: 0.5
  lone_threshold: 0.35
  sure_threshold: 0.7
  pixels: null

vision_language:
  model: Qwen/Qwen3.5-4B
  longest_side: 1280
  languages: [en, zh]

segmenter: facebook/sam2.1-hiera-tiny
depth: depth-anything/Depth-Anything-V2-Small-hf
llm: Qwen/Qwen3.5-4B
