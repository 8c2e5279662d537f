"""Tools that give a value for each pixel."""

from typing import ClassVar

from agentlego.types import ImageIO
from PIL import Image

from agent_app.core.errors import Message, NothingFound, ToolRefusal
from agent_app.models.dense import DepthModel, Segmenter, grab_cut
from agent_app.tools.base import Tool, picture_of
from agent_app.tools.detecting import Thing
from agent_app.tools.finding import FindingTool, observed
from agent_app.tools.pages import Pages


class SegmentObject(FindingTool):
    pages: ClassVar[Pages] = "one"
    edit = "extract"
    default_desc = "Separate an object from its background. Gives a mask, then a cut-out with a clear background."

    on_video = Tool.on_video

    def apply(self, image: ImageIO, text: Thing) -> tuple[str, ImageIO, ImageIO]:
        picture, name = picture_of(image), self.profile.segmenter
        found = self.find(picture, text)
        boxes = found.boxes
        if not boxes:
            raise NothingFound(Message("No {} was found, so there is nothing to cut out.", text))
        mask = (
            self.model(Segmenter, name, self.device).mask(self.context, picture, boxes)
            if name
            else grab_cut(picture, boxes)
        )
        cut_out = Image.new("RGBA", picture.size)
        # Pasted, since a merely transparent background would still be in the file.
        cut_out.paste(picture.full(), mask=mask)
        share = mask.histogram()[255] / (mask.width * mask.height)
        said = observed(found, f"The mask covers {share:.0%} of the image.", len(boxes))
        return said, ImageIO(mask), ImageIO(cut_out.crop(mask.getbbox()))


class ImageToDepth(Tool):
    edit = "extract"
    default_desc = "Make a depth map of an image, in which nearer is brighter. Gives the new image."

    def apply(self, image: ImageIO) -> ImageIO:
        if not self.profile.depth:
            raise ToolRefusal(Message("The profile {} has no depth model.", self.profile.name))
        return ImageIO(self.model(DepthModel, self.profile.depth, self.device).depth(self.context, picture_of(image)))
