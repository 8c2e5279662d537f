"""AgentLego tools. Importing this package registers them, so that `agentlego.load_tool` gives these classes."""

from agentlego.apis.tool import register_all_tools

from agent_app.tools.calculator import Calculator
from agent_app.tools.describing import VQA, ImageCaption, ImageDescription
from agent_app.tools.detecting import CountGivenObject, ObjectDetection, TextToBbox
from agent_app.tools.drawing import DrawBox
from agent_app.tools.reading import OCR

__all__ = [
    "OCR",
    "VQA",
    "Calculator",
    "CountGivenObject",
    "DrawBox",
    "ImageCaption",
    "ImageDescription",
    "ObjectDetection",
    "TextToBbox",
]

register_all_tools(__name__)
