"""Questions about a folder: python benchmarks/folders.py PHOTOS.json [--files N]

PHOTOS has `items` with `file` and `captions`. The first pass and the search are measured on those pictures. For the
large folders, their results are entered in the index again under other digests, for files that are never opened.
"""

import argparse
import hashlib
import os
import resource
import tempfile
from pathlib import Path

import numpy as np
from make_cases import read
from measuring import timed

from agent_app import build_agent
from agent_app.media.index import FileRecord, open_index
from agent_app.media.listing import list_images


def grown(folder, count, source):
    index, folder = open_index(), folder / str(count)
    folder.mkdir()
    known = [FileRecord(*each) for each in index.files(index.folder(source)).values()]
    results, number = [index.results_of(each.digest) for each in known], index.folder(folder)
    for at in range(count):
        (folder / f"{at}.jpg").touch()
    for at, entry in enumerate(list_images(folder).entries):
        digest, like = hashlib.sha256(entry.path.encode()).hexdigest(), at % len(known)
        index.add_file(number, known[like]._replace(name=entry.file, size=0, modified=entry.modified, digest=digest))
        index.add_results([(kind, digest, value) for kind, _, value in results[like]])
    return folder


def searched(agent, folder, items):
    """One caption of each photo, with the photo there and then with it taken away."""
    found, refused = [], []
    for item in items:
        name, question = Path(item["file"]).name, f"Find the photo of {item['captions'][0].strip(' .').lower()}"
        found.append((agent.chat(question, folder).value or [None])[0] == name)
        (folder / name).rename(folder / f".{name}")
        refused.append(not agent.chat(question, folder).value)
        (folder / f".{name}").rename(folder / name)
    print(f"its photo first: {np.mean(found):.0%} of {len(found)}; nothing offered without it: {np.mean(refused):.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--files", type=int, default=10_000, help="and ten times as many for a search")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["AGENT_APP_HOME"] = f"{temporary}/home"
        items, agent, photos = read(options.labels)["items"], build_agent(), Path(temporary, "photos")
        photos.mkdir()
        for item in items:
            (photos / Path(item["file"]).name).symlink_to((options.labels.parent / item["file"]).resolve())
        for question in ("Which photos have a dog?", "Find the photo of a child on a bridge"):
            agent.chat(question, next(photos.iterdir()))
            print(
                f"first pass, {question}: {len(items) / timed(agent.chat, question, photos)[0]:.1f} pictures a second"
            )
        searched(agent, photos, items)
        for count, question in (
            (options.files, "Which photos have a cat?"),
            (10 * options.files, "Find the photo of a kite"),
        ):
            folder = grown(Path(temporary), count, photos)
            before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            seconds, result = timed(agent.chat, question, folder)
            growth = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) >> 10
            print(f"{count} indexed, {question}: {seconds:.2f} s, {result.status}, peak memory up {growth} MB")
