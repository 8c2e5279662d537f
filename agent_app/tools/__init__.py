"""AgentLego tools. Importing this package registers them, so that `agentlego.load_tool` gives these classes."""

from agentlego.apis.tool import register_all_tools

from agent_app.tools.calculator import Calculator
from agent_app.tools.classifying import Classify
from agent_app.tools.describing import VQA, ImageCaption, ImageDescription, RegionAttributeDescription
from agent_app.tools.detecting import CountGivenObject, ObjectDetection, TextToBbox
from agent_app.tools.drawing import AddText, Crop, DrawBox, SelectPage
from agent_app.tools.fields import LookUp, ReadField
from agent_app.tools.hiding import Blur
from agent_app.tools.inspecting import CompareImages, ImageInfo, ReadBarcode
from agent_app.tools.reading import OCR, ReadTable
from agent_app.tools.segmenting import ImageToDepth, SegmentObject
from agent_app.tools.tracking import TrackObjects

__all__ = [
    "OCR",
    "VQA",
    "AddText",
    "Blur",
    "Calculator",
    "Classify",
    "CompareImages",
    "CountGivenObject",
    "Crop",
    "DrawBox",
    "ImageCaption",
    "ImageDescription",
    "ImageInfo",
    "ImageToDepth",
    "LookUp",
    "ObjectDetection",
    "ReadBarcode",
    "ReadField",
    "ReadTable",
    "RegionAttributeDescription",
    "SegmentObject",
    "SelectPage",
    "TextToBbox",
    "TrackObjects",
]

register_all_tools(__name__)
