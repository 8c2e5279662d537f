"""What a batch adds to its models' work: python benchmarks/batch.py FOLDER_OF_JPEGS"""

import sys
from pathlib import Path

from measuring import COMMAND, SCRATCH, copies, process, timed

from agent_app import Row, build_agent
from agent_app.batch.job import Job
from agent_app.media.listing import list_images
from agent_app.media.picture import load_picture

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support import ScriptedServer, answer, call

QUESTION = "How many people are there?"
photos, agent = sorted(Path(sys.argv[1]).glob("*.jpg")), build_agent()
agent.chat(QUESTION, photos[0])

folder, detector = copies("some", photos, 50), agent.tools["CountGivenObject"].detector()
arrays = [detector.prepared(load_picture(path)) for path in sorted(folder.iterdir())]
bare = whole = 0
for turn in range(2):
    bare += timed(lambda: [detector.look_at_all([array]) for array in arrays])[0]
    whole += timed(list, agent.batch(copies(f"turn {turn}", photos, 50), QUESTION, SCRATCH / f"{turn}.jsonl"))[0]
print(
    f"50 pictures, twice: {whole:.1f} s, beside {bare:.1f} s of bare model calls on decoded pixels: {whole / bare:.2f}x"
)

# A small input to the detector makes this quick, and any growth a larger share of the whole.
(SCRATCH / "small.yaml").write_text("extends: compact\ndetector: {pixels: 50000}")
for count in (200, 2000):
    command = "batch", copies(f"{count}", photos, count), QUESTION, "--out", SCRATCH / f"{count}.csv"
    print(f"{count} pictures: peak memory {process(*COMMAND, *command, '--profile', SCRATCH / 'small.yaml')[1]:.3f} GB")

many, out = SCRATCH / "many", SCRATCH / "many.jsonl"
for number in range(100_000):
    if number % 1000 == 0:
        (part := many / f"{number // 1000:02}").mkdir(parents=True)
    (part / f"{number}.jpg").touch()
finished = next(agent.batch(SCRATCH / "turn 0", QUESTION, SCRATCH / "0.jsonl"))
with Job(agent, many, list_images(many), QUESTION, out) as job:
    for entry in job.pending:
        job.journal.add(entry, Row(**dict(finished) | {"file": entry.file}))
seconds = process(*COMMAND, "batch", many, QUESTION, "--out", out)[0]
print(
    f"100,000 finished files: listed in {timed(list_images, many)[0]:.1f} s, resumed by the command in {seconds:.1f} s"
)

with ScriptedServer() as server:
    server.replies = [
        lambda asked: answer("Counted.") if len(asked["messages"]) > 2 else call("CountGivenObject", text="people")
    ]
    llm = build_agent(base_url=server.url, model="scripted")
    list(llm.batch(folder, QUESTION))
    together = len(server.requests)
    for path in folder.iterdir():
        llm.chat(QUESTION, path)
    print(f"LLM calls for 50 pictures: {together} in a batch, {len(server.requests) - together} one by one")
