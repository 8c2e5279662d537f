"""The public face: one question, a folder of them, or a conversation."""

import functools
import os
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent_app.batch.exports import Exports
from agent_app.batch.job import Job, Questions
from agent_app.batch.rows import Row
from agent_app.config.settings import load_settings
from agent_app.core.approvals import Approvals, Approve
from agent_app.core.guards import Guard
from agent_app.core.results import Result
from agent_app.media.inputs import MAX_QUESTION_LENGTH, Images, read_question
from agent_app.media.listing import list_images
from agent_app.planners.prompting.parsing import Call
from agent_app.planners.single_call import SingleCall
from agent_app.runner import Events, Runner, result_of, streamed

if TYPE_CHECKING:
    from agent_app.conversations.conversation import Conversation

_Path = str | os.PathLike[str]


class Agent(Runner):
    def chat(self, question: str, images: Images = None, *, attach_paths: bool = True) -> Result:
        """Answer a question. Input that cannot be used raises InputError; any later failure is the result's status.

        Pass `attach_paths=False` when the question is someone else's, so that it cannot name a file on this machine.
        """
        return result_of(self.stream(question, images, attach_paths=attach_paths))

    def stream(self, question: str, images: Images = None, *, attach_paths: bool = True) -> Events:
        """The run as events, the last of which holds the result. Closing the generator cancels the run."""
        return streamed(functools.partial(self.run, self.task(*read_question(question, images, attach_paths))))

    def call(self, tool: str, images: Images = None, /, **arguments: Any) -> Result:
        """Run one tool with no planning, but with its checks, deadline and trace. Images are image_1, image_2, ..."""
        caller = self.changed(planners=[SingleCall(Call(tool, arguments))])
        return caller.chat(f"{tool} {arguments}"[:MAX_QUESTION_LENGTH], images, attach_paths=False)

    def batch(
        self,
        folder: _Path,
        question: Questions,
        out: _Path | None = None,
        *,
        include: str | Sequence[str] = (),
        exclude: str | Sequence[str] = (),
        annotate: _Path | None = None,
        captions: bool = False,
        coco: _Path | None = None,
        yolo: _Path | None = None,
        report: _Path | None = None,
        overwrite: bool = False,
        jobs: int | None = None,
        ray: str | None = None,
    ) -> Generator[Row, None, None]:
        """A row for each picture, by file name. With `out`, rows are saved as they come, and a second call resumes."""
        source = Path(folder).expanduser()
        listing = list_images(source, *([each] if isinstance(each, str) else each for each in (include, exclude)))
        exports = Exports(_path(annotate), captions, _path(coco), _path(yolo), _path(report), overwrite)
        job = Job(self, source, listing, question, _path(out), overwrite, exports.needs_pictures)
        exports.check(job, _path(out))
        with job:
            yield from job.in_order(jobs=jobs, ray=ray)
            exports.write(job)

    def index(self, folder: _Path, question: str, *, ray: str | None = None) -> None:
        """Look at each file of a folder as this question needs, so that `chat` then answers at once."""
        for _ in self.batch(folder, question, ray=ray):
            pass

    def conversation(self, name: str = "default", *, owner: str = "") -> "Conversation":
        """A chat that remembers, across restarts. Each `owner` has names of their own."""
        from agent_app.conversations.conversation import Conversation

        return Conversation(self, name, owner)

    def conversations(self, *, owner: str = "") -> list[str]:
        """The names of the owner's conversations, the latest first."""
        from agent_app.conversations.store import open_store

        return [name for name, *_ in open_store(self.settings.database).titles(owner)]


def _path(path: _Path | None) -> Path | None:
    return None if path is None else Path(path).expanduser()


def build_agent(
    config: str | os.PathLike[str] | None = None,
    *,
    planner: str | Sequence[str | dict[str, str]] | None = None,
    model: str | None = None,
    base_url: str | None = None,
    tools: Sequence[Any] | None = None,
    max_turn: int | None = None,
    profile: str | os.PathLike[str] | None = None,
    device: str | None = None,
    approve: Approve | Approvals | None = None,
    question_guards: Sequence[Guard] = (),
    answer_guards: Sequence[Guard] = (),
    **settings: Any,
) -> Agent:
    """An agent that is ready to ask. Models load on first use. Any other setting can be given by name."""
    if isinstance(tools, str) or callable(tools):
        tools = [tools]
    loaded = load_settings(
        config,
        planner=planner,
        model=model,
        base_url=base_url,
        max_turn=max_turn,
        profile=profile and os.fspath(profile),
        device=device,
        **settings,
    )
    return Agent(loaded, tools, None, approve, question_guards, answer_guards)
