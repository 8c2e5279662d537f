import asyncio
import base64
import io
import json
import os
import shutil

from mcp import Client, StdioServerParameters
from PIL import Image
from support import CAT, COFFEE, COMMAND, bill, pdf


def test_the_official_client(tmp_path):
    shutil.copy(CAT, tmp_path / "cat.jpg")
    (tmp_path / "link.jpg").symlink_to(COFFEE)
    (tmp_path / "bills").mkdir()
    (tmp_path / "bills/a.pdf").write_bytes(pdf(bill()))

    async def session():
        server = StdioServerParameters(
            command=COMMAND[0], args=[*COMMAND[1:], "mcp", str(tmp_path)], env=dict(os.environ)
        )
        async with Client(server) as client:
            calls = [
                ("ask", {"question": "How many cats?", "images": ["cat.jpg"]}),
                ("Crop", {"image": str(tmp_path / "cat.jpg"), "bbox": "(0, 0, 50, 40)"}),
                ("ask", {"question": f"How many cups? {COFFEE}"}),
                ("ask", {"question": "How much did I spend?", "images": ["bills"]}),
                ("ask", {"question": "Which photos have a cup?", "images": ["."]}),
                *(("OCR", {"image": path}) for path in (str(COFFEE), "link.jpg", "../a.jpg")),
            ]
            return await client.list_tools(), [await client.call_tool(*each) for each in calls]

    listing, (asked, cropped, typed, spent, *outside) = asyncio.run(session())
    assert {"ask", "OCR"} <= {tool.name for tool in listing.tools}
    # A client that prefers structured content would drop the picture.
    assert (asked.structured_content, [part.type for part in asked.content]) == (None, ["text", "text", "image"])
    assert json.loads(asked.content[1].text).items() >= {"value": 1, "status": "answered", "basis": "measured"}.items()
    assert Image.open(io.BytesIO(base64.b64decode(cropped.content[2].data))).size == (50, 40)
    assert spent.structured_content["value"] == 44
    assert typed.structured_content["steps"] == []
    assert all(each.is_error and "not in the folders" in each.content[0].text for each in outside)
