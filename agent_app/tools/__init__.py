"""AgentLego tools. Importing this package registers them, so that `agentlego.load_tool` gives these classes."""

from agentlego.apis.tool import register_all_tools

from agent_app.tools.calculator import Calculator
from agent_app.tools.describing import VQA, ImageCaption, ImageDescription, RegionAttributeDescription
from agent_app.tools.detecting import CountGivenObject, ObjectDetection, TextToBbox
from agent_app.tools.drawing import AddText, Crop, DrawBox
from agent_app.tools.hiding import Blur
from agent_app.tools.inspecting import CompareImages, ImageInfo, ReadBarcode
from agent_app.tools.reading import OCR, ReadField
from agent_app.tools.segmenting import ImageToDepth, SegmentObject

__all__ = [
    "OCR",
    "VQA",
    "AddText",
    "Blur",
    "Calculator",
    "CompareImages",
    "CountGivenObject",
    "Crop",
    "DrawBox",
    "ImageCaption",
    "ImageDescription",
    "ImageInfo",
    "ImageToDepth",
    "ObjectDetection",
    "ReadBarcode",
    "ReadField",
    "RegionAttributeDescription",
    "SegmentObject",
    "TextToBbox",
]

register_all_tools(__name__)
