# Small weights that answer in about a second on a CPU.
tools: [ImageCaption, VQA, ObjectDetection, TextToBbox, CountGivenObject, RegionAttributeDescription, Classify, OCR,
        ReadField, LookUp, ReadTable, ReadBarcode, SelectPage, DrawBox, Crop, AddText, Blur, SegmentObject, ImageInfo,
        TrackObjects, CompareImages, Calculator]
planner: recipes

detector:
  model: facebook/detr-resnet-50
  threshold: 0.9
  # For the best box of a class that was asked about, when none reaches the threshold.
  lone_threshold: 0.4
  # A count is measured only if every box of the class reaches this.
  sure_threshold: 0.95
  # Each picture is scaled to this area, such as 800 x 608.
  pixels: 480000

# Fetched only when a question names something that the detector has no class for.
phrase_detector:
  model: iSEE-Laboratory/llmdet_tiny
  threshold: 0.4

# Without it, "blur the faces" hides whole heads. `model` may also be an ONNX file of YuNet or CenterFace.
face_detector:
  model: opencv/face_detection_yunet

vision_language:
  model: HuggingFaceTB/SmolVLM-500M-Instruct
  longest_side: 512
  languages: [en]
  # Below this probability an answer is only shown as a guess.
  least_confidence: 0.6

classifier: google/siglip2-base-patch16-224
image_encoder: facebook/dinov2-small
encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
llm: HuggingFaceTB/SmolLM2-135M-Instruct
