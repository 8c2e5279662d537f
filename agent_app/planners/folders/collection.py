"""Search, sort and find duplicates, by what the index keeps of each file."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from PIL import Image

from agent_app.media.copies import are_copies
from agent_app.media.index import Kept
from agent_app.media.picture import Picture
from agent_app.models.classifier import Classifier, as_vectors
from agent_app.planners.folders.files import Files
from agent_app.program.scope import Unsure
from agent_app.tools.base import Tool
from agent_app.tools.classifying import as_prompts, odds_of

# Cosines: below the first nothing fits, and within the second a picture fits about as well as the best.
_LEAST_FIT, _AS_GOOD = 0.09, 0.03
_LEAST_LIKENESS = 0.7
_LEAST_CLASS_FIT, _SURE_SHARE = 0.045, 0.55
_FINGERPRINT_SIDE = 16
# In grey levels, as a root mean square. Pairs that are nearer are compared pixel by pixel.
_NEAR, _BLOCK = 4, 512


class Collection:
    def __init__(self, tool: Tool, files: Files, names: Sequence[str], say: Callable[..., str]) -> None:
        self._tool, self._files, self._names, self._say = tool, files, names, say

    @property
    def _model(self) -> Classifier:
        return self._tool.model(Classifier, self._tool.profile.classifier, self._tool.device)

    def _vector(self, name: str, picture: Picture) -> np.ndarray:
        return self._model.region_vectors(self._tool.context, picture, [(0, 0, *picture.size)])

    def _cosines(self, queries: np.ndarray) -> tuple[list[str], np.ndarray]:
        """A row for each file that can be read. The vectors stream past, so that memory stays flat."""
        wanted, names, rows = defaultdict(list), [], [np.zeros((0, len(queries)), np.float32)]
        for name in self._names:
            wanted[self._files.digest(name)].append(name)
        for chunk in self._files.index.in_chunks(self._model.whole_kind):
            if found := [(name, value) for _, digest, value in chunk for name in wanted.pop(digest, ())]:
                names += [name for name, _ in found]
                rows.append(as_vectors(b"".join(value for _, value in found), len(found)) @ queries.T)
        for name, vector in self._files.survey((name for each in wanted.values() for name in each), self._vector):
            names.append(name)
            rows.append(vector @ queries.T)
        self._files.partly_seen.update(filter(self._files.has_more, names))
        return names, np.concatenate(rows)

    def _best(self, query: np.ndarray, least: float, margin: float, but: str | None = None) -> list[str]:
        names, cosines = self._cosines(query)
        scores = np.where([name != but for name in names], cosines[:, 0], -1)
        ranked = np.argsort(-scores)[: (scores >= max(least, scores.max(initial=0) - margin)).sum()]
        self._files.steps.update({names[at]: f"cosine {scores[at]:.3f}" for at in ranked})
        return [names[at] for at in ranked]

    def matching(self, description: str) -> list[str]:
        return self._best(self._model.text_vectors(self._tool.context, [description]), _LEAST_FIT, _AS_GOOD)

    def like_sample(self) -> list[str]:
        """The sample is the one picture beside a folder, or else the first."""
        members = self._files.members
        loose = [name for name, member in members.items() if member.entry is None]
        if len(members) < 2 or len(loose) not in (1, len(members)):
            raise Unsure(self._say("no_sample"))
        return self._best(self._vector(loose[0], members[loose[0]].source), _LEAST_LIKENESS, 1, but=loose[0])

    def sorted_into(self, classes: Sequence[str]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {each: [] for each in classes}
        names, cosines = self._cosines(self._model.text_vectors(self._tool.context, as_prompts(classes)))
        for name, row, shares in sorted(zip(names, cosines, odds_of(cosines), strict=True), key=lambda each: each[0]):
            best = classes[row.argmax()]
            self._files.steps[name] = f"{best} {shares.max():.0%}, cosine {row.max():.3f}"
            if row.max() < _LEAST_CLASS_FIT:
                self._files.unsure[name] = self._files.steps[name]
                continue
            groups[best].append(name)
            if shares.max() < _SURE_SHARE:
                self._files.doubtful[name] = None
        return groups

    def duplicate_groups(self) -> list[list[str]]:
        """The best copy has the most pixels, and then the largest file. A document or a video must be identical."""
        kept = Kept("fingerprint", bytes, bytes)

        def described(name: str, picture: Picture) -> tuple[tuple[int, int], str, bytes | None]:
            entry, is_still = self._files.members[name].entry, not (picture.is_document or picture.is_video)
            fingerprint = picture.remember(kept.kind, lambda: _fingerprint(picture), kept) if is_still else None
            return (
                (picture.size[0] * picture.size[1], entry.size if entry else len(picture.encoded or b"")),
                picture.digest,
                fingerprint,
            )

        found = dict(self._files.survey(self._names, described))
        # Among equals the shortest name, since a copy's is the original's with something added.
        order = sorted(found, key=lambda name: (-found[name][0][0], -found[name][0][1], len(name), name))
        by_content = defaultdict(list)
        for name in order:
            by_content[found[name][1]].append(name)
        groups = {names[0]: names for names in by_content.values()}
        stills = [name for name in groups if found[name][2]]
        prints = np.frombuffer(b"".join(found[name][2] or b"" for name in stills), np.uint8)
        for first, second in _near_pairs(prints.reshape(len(stills), _FINGERPRINT_SIDE**2)):
            self._tool.context.check()
            best, copy = stills[first], stills[second]
            if best in groups and copy in groups and are_copies(self._files.picture(best), self._files.picture(copy)):
                groups[best] += groups.pop(copy)
        return sorted(each for each in groups.values() if len(each) > 1)


def _fingerprint(picture: Picture) -> bytes:
    return picture.preview.convert("L").resize((_FINGERPRINT_SIDE,) * 2, Image.Resampling.BOX).tobytes()


def _near_pairs(fingerprints: np.ndarray) -> Iterator[tuple[int, int]]:
    """The pairs that are nearly alike, in order, each with the earlier file first."""
    rows = fingerprints.astype(np.float32) - 128
    squares = (rows * rows).sum(1)
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        distances = squares[block, None] + squares[start:] - 2 * rows[block] @ rows[start:].T
        yield from (
            (start + x, start + y) for x, y in np.argwhere(distances <= _NEAR**2 * rows.shape[1]).tolist() if x < y
        )
