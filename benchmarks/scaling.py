"""Time each kind of job at its usual size and at ten times that. Cost should grow no faster than the job."""

import io
import json
import sys

from measuring import SCRATCH, copies, timed
from PIL import Image

from agent_app import build_agent
from agent_app.core.locations import ASSETS
from agent_app.evaluation.cases import read_cases

sys.path.insert(0, str(ASSETS.parent / "tests"))
from support import ScriptedServer, answer, call

agent, photo = build_agent(), ASSETS / "coffee.jpg"
SIZE = "What size is this picture?"


def megapixels_of_png(count):
    picture, buffer = Image.open(photo), io.BytesIO()
    scale = (count * 1e6 / picture.width / picture.height) ** 0.5
    picture.resize([round(side * scale) for side in picture.size]).save(buffer, "PNG", compress_level=1)
    return timed(agent.chat, "How many cups are there?", buffer.getvalue())[0]


def receipts_on_one_page(count):
    receipt = Image.open(ASSETS / "receipt.png")
    page = Image.new("RGB", (receipt.width, receipt.height * count))
    for number in range(count):
        page.paste(receipt, (0, receipt.height * number))
    seconds, result = timed(agent.chat, "Read the text.", page)
    assert result.value.count("14.30") >= count, result.value
    return seconds


def pictures_in_a_question(count):
    return timed(agent.chat, "How many cups are there?", list(copies(f"question {count}", [photo], count).iterdir()))[0]


def characters_in_a_question(count):
    return timed(agent.chat, ("Count the cups, then is there a.jpg or 狗 " * count)[:count], photo)[0]


def turns_in_a_conversation(count):
    """The last of them, which has all the others behind it."""
    conversation = agent.conversation(str(count))
    return [timed(conversation.chat, SIZE, Image.new("RGB", (width + 1, 9)))[0] for width in range(count)][-1]


def files_in_a_batch(count):
    folder, out = copies(f"batch {count}", [photo], count), SCRATCH / f"{count}.csv"
    return timed(list, agent.batch(folder, SIZE, out, report=out.with_suffix(".html")))[0]


def cases_in_a_file(count):
    path = SCRATCH / f"{count}.yaml"
    path.write_text(f"- {json.dumps({'question': SIZE, 'images': str(photo), 'value': 1})}\n" * count)
    return timed(read_cases, path)[0]


def flood(megabytes: int) -> str:
    return "1 ab " * 200_000 * megabytes


def scripted(*replies):
    with ScriptedServer() as server:
        server.replies = list(replies)
        return timed(build_agent(base_url=server.url, examples=0, tools=[flood]).chat, "How many?")[0]


def lines_in_a_reply(count):
    return scripted(answer("One more line of the answer.\n" * count))


def megabytes_from_a_tool(count):
    return scripted(call("flood", megabytes=count), answer("7"))


USUAL = {
    megapixels_of_png: 12,
    receipts_on_one_page: 1,
    pictures_in_a_question: 3,
    characters_in_a_question: 800,
    turns_in_a_conversation: 50,
    files_in_a_batch: 100,
    cases_in_a_file: 2000,
    lines_in_a_reply: 200,
    megabytes_from_a_tool: 10,
}
print("| job | usual size | seconds | at ten times | growth |\n|---|---|---|---|---|")
for job, size in USUAL.items():
    if job.__name__ in sys.argv or not sys.argv[1:]:
        _, usual, large = job(2), job(size), job(10 * size)
        print(
            f"| {job.__name__.replace('_', ' ')} | {size} | {usual:.2f} | {large:.2f} | {large / usual:.1f}x |",
            flush=True,
        )
