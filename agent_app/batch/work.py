"""The work for one picture, and running it for many at once. Threads and Ray actors share this code."""

import itertools
import threading
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from agent_app.batch.listing import Entry
from agent_app.batch.rows import Row, make_row
from agent_app.device import is_cuda
from agent_app.errors import InputError
from agent_app.events import Event
from agent_app.images.handles import Album
from agent_app.images.picture import load_picture
from agent_app.planners.openings import SharedOpenings
from agent_app.results import Result
from agent_app.runner import Runner

Finished = Generator[tuple[Entry, Row], None, None]


class Work:
    def __init__(
        self,
        runner: Runner,
        questions: Mapping[str, str],
        jobs: int | None = None,
        listener: Callable[[Event], None] = lambda event: None,
    ) -> None:
        # A batch shares, retries and resumes runs, none of which a side effect can bear.
        self._runner = runner.changed(approve=None, planners=[SharedOpenings(planner) for planner in runner.planners])
        self._questions, self._listener = questions, listener
        # On a CPU, enough to decode ahead of the model. On a GPU, enough to fill one batch while another runs.
        for_models = 32 if is_cuda(runner.device) else 3
        self.jobs = jobs or max(
            for_models, runner.settings.concurrency if any(each.uses_endpoint for each in runner.planners) else 0
        )

    def row(self, entry: Entry, cancelled: threading.Event) -> Row:
        try:
            picture = load_picture(entry.path)
        except InputError as error:
            failure = Result(answer=str(error).replace(entry.path, entry.file), status="error")
            return make_row(entry.file, dict.fromkeys(self._questions, failure))
        picture.name = entry.file
        results = {
            name: self._runner.run(self._runner.task(question, Album([picture])), self._listener, cancelled)
            for name, question in self._questions.items()
        }
        return make_row(entry.file, results, size=picture.size, digest=picture.digest)

    def rows(self, entries: Iterable[Entry], cancelled: threading.Event | None = None) -> Finished:
        """As they finish. Closing the generator, or setting `cancelled`, stops the runs in progress."""
        waiting, cancelled = iter(entries), cancelled or threading.Event()
        running: dict[Future[Row], Entry] = {}
        with ThreadPoolExecutor(self.jobs, "agent-app-batch") as pool:
            try:
                while True:
                    for entry in itertools.islice(waiting, self.jobs - len(running)):
                        running[pool.submit(self.row, entry, cancelled)] = entry
                    if not running:
                        return
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        if future.result().status == "cancelled":
                            return
                        yield running.pop(future), future.result()
            finally:
                cancelled.set()
