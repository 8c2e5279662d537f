import io
import os
import shutil
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st
from support import (
    ASTRONAUT,
    CAT,
    COFFEE,
    COMMAND,
    RECEIPT,
    Colour,
    answer,
    call,
    free_port,
    is_listening,
    plain,
    printed,
    started,
    wait_until,
)

from agent_app import build_agent
from agent_app.core.errors import StoreError
from agent_app.planners.prompting.history import PastTurn, Recaller, estimate_tokens


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    daemon = shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not daemon:
        pytest.skip("MariaDB is not installed (apt install mariadb-server)")
    folder, port = tmp_path_factory.mktemp("mariadb"), free_port()
    # The server's default character set is left at latin1, as on many real ones.
    options = [
        "--no-defaults",
        f"--datadir={folder}/data",
        "--innodb-log-file-size=8M",
        *["--user=root"] * (os.geteuid() == 0),
    ]
    subprocess.run(
        ["mariadb-install-db", *options, "--auth-root-authentication-method=normal"], check=True, capture_output=True
    )
    with started([daemon, *options, f"--port={port}", "--bind-address=127.0.0.1", f"--socket={folder}/s"]):
        wait_until(lambda: is_listening(port))
        yield f"root@127.0.0.1:{port}"


@pytest.fixture(params=["sqlite", "mysql"])
def database(request, home, monkeypatch):
    if request.param == "sqlite":
        return f"sqlite:///{home}/conversations.db"
    place, name = request.getfixturevalue("mariadb"), f"d{uuid.uuid4().hex}"
    with sa.create_engine(f"mysql+pymysql://{place}").connect() as connection:
        connection.exec_driver_sql(f"create database {name} character set latin1")
    monkeypatch.setenv("AGENT_APP_DATABASE", f"mysql://{place}/{name}")
    return f"mysql+pymysql://{place}/{name}"


@pytest.mark.parametrize(
    "questions",
    [
        [
            "How many dogs?",
            "And cats?",
            "Draw boxes around them",
            "What about this one?",
            "How many cats are in the first picture?",
        ],
        ["有几只狗？", "那猫呢？", "把它们框出来", "这张呢？", "第一张图里有几只猫？"],
    ],
)
def test_follow_ups(agent, home, questions):
    images = [CAT, None, None, COFFEE, None]
    results = [agent.conversation("a").chat(*pair) for pair in zip(questions, images, strict=True)]
    assert [(result.value, result.basis) for result in results] == [(value, "measured") for value in (0, 1, 1, 0, 1)]
    assert (len(results[2].images), results[3].steps[0].action_input["image"]) == (1, "image_3")


def test_receipts_are_added_up_over_the_turns(agent, home):
    conversation = agent.conversation()
    conversation.chat("What is the total?", RECEIPT)
    assert conversation.chat("And this one?", printed("SHOP", ("TOTAL", "5.00"))).value == 5
    assert conversation.chat("add them up").value == 19.3
    assert conversation.chat("divide that by 2").value == 9.65


def test_a_pronoun_with_nothing_before_it_asks_what_is_meant(agent, home):
    result = agent.conversation().chat("Draw boxes around them", CAT)
    assert (result.status, result.steps, result.answer.startswith("What do you mean?")) == ("unsure", [], True)


def test_a_pronoun_that_stands_for_no_thing_is_left_alone(agent, home):
    agent.conversation().chat("How many cats?", CAT)
    assert agent.conversation().chat("Is it raining?").steps[-1].action_input["question"] == "Is it raining?"


def test_an_llm_gets_the_turns_and_the_follow_up_spelt_out(scripted, server, home):
    conversation = scripted(call("ImageInfo"), answer("None.")).conversation()
    conversation.chat("How many dogs?", CAT)
    conversation.chat("And cats?")
    assert [message["content"] for message in server.requests[2]["messages"][1:]] == [
        "Images: image_1\nQuestion: How many dogs?",
        "Final Answer: None.",
        "Images: image_1 (451x300)\nQuestion: And cats?\n(That is: the number of cats)",
    ]


def test_a_local_llm_follows_up(home):
    conversation = build_agent(planner="local", max_turn=1).conversation()
    conversation.chat("How many dogs are there?", CAT)
    assert conversation.chat("And cats?").steps[0].action_input == {"image": "image_1", "text": "cats"}


def test_handles_outlive_the_agent_and_the_original_file(database, scripted, tmp_path):
    plain((7, 0, 0)).save(tmp_path / "a.png")
    scripted(call("ImageInfo", image="image_1"), answer("好 🐈")).conversation("旅行 🧳").chat(
        "看 🙂", [tmp_path / "a.png", plain((8, 0, 0))]
    )
    (tmp_path / "a.png").unlink()
    agent = scripted(call("Colour", image="image_1"), call("Colour", image="image_2"), answer("x"), tools=[Colour()])
    conversation = agent.conversation("旅行 🧳")
    assert [step.observation for step in conversation.chat("Which?").steps] == ["(7, 0, 0)", "(8, 0, 0)"]
    assert [(turn.question, turn.result.answer) for turn in conversation.turns()] == [
        ("看 🙂", "好 🐈"),
        ("Which?", "x"),
    ]
    assert agent.conversation("旅行 🚲").turns() == agent.conversation("旅行 🧳", owner="other").turns() == []
    assert agent.conversations() == ["旅行 🧳"]


def test_deleting_removes_pictures_and_traces(database, agent, home):
    agent = agent.changed(settings=build_agent().settings)
    kept = agent.conversation("kept").chat("2+2")
    agent.conversation("gone").chat("Draw a box around the person", ASTRONAUT)
    agent.conversation("gone").delete()
    left = [path for part in ("traces", "pictures", "conversations") for path in (home / part).rglob("*.*")]
    assert {path.stem for path in left} == {kept.run_id}
    assert not list(home.rglob("image_*"))
    assert agent.conversations() == ["kept"]


def test_deleted_text_is_in_no_file(scripted, home):
    agent = scripted(answer("Noted."))
    for name in ("gone", "kept", "gone"):
        agent.conversation(name).chat(f"The {name} secret")
    agent.conversation("gone").delete()
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert (b"gone secret" in stored, b"kept secret" in stored) == (False, True)


def test_a_turn_is_saved_whole_or_not_at_all(database, scripted):
    agent = scripted(answer("ok"))
    agent.conversations()
    refuse = "begin select raise(abort, 'full'); end" if "sqlite" in database else "signal sqlstate '45000'"
    with sa.create_engine(database).begin() as connection:
        connection.exec_driver_sql(f"create trigger refuse before insert on turns for each row {refuse}")
    with pytest.raises(StoreError):
        agent.conversation().chat("Hi", plain("red"))
    assert (agent.conversations(), agent.conversation().pictures()) == ([], {})


def test_two_processes_share_a_conversation(database, scripted, server, tmp_path):
    agent = scripted(answer("ok"))
    plain("red").save(tmp_path / "a.png")
    command = [*COMMAND, "chat", "both", "--base-url", server.url]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, text=True, env=os.environ | {"AGENT_APP_EXAMPLES": "0"}
    ) as other:
        other.stdin.write(f"Theirs {tmp_path}/a.png\n" * 8)
        other.stdin.close()
        wait_until(lambda: server.requests)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: agent.conversation("both").chat("Ours", plain("blue")), range(8)))
    conversation = agent.conversation("both")
    colours = {handle: picture.full().getpixel((0, 0)) for handle, picture in conversation.pictures().items()}
    seen = sorted((turn.question.split()[0], colours[turn.given()[0]]) for turn in conversation.turns())
    assert seen == [("Ours", (0, 0, 255))] * 8 + [("Theirs", (255, 0, 0))] * 8


def test_a_long_conversation_keeps_to_the_budget_and_recalls(scripted, server, home):
    conversation = scripted(answer("Noted, and filed with the rest."), tools=[], context_tokens=2048).conversation()
    conversation.chat("My parrot is called Biscuit.")
    for number in range(60):
        conversation.chat(f"Invoice {number} was paid by bank transfer on time.")
    conversation.chat("What is the name of my bird?")
    system, *rest = [message["content"] for message in server.requests[-1]["messages"]]
    assert estimate_tokens(system + "".join(rest)) < 2048 - 400
    assert system == server.requests[0]["messages"][0]["content"]
    assert "Biscuit" in rest[0] and "in short" in rest[0] and "Invoice 59" in rest[-3]
    assert rest[-1].endswith("What is the name of my bird?")


@given(st.lists(st.builds(PastTurn, st.text(max_size=300), st.text(max_size=900)), max_size=12), st.integers(-50, 900))
def test_history_never_outgrows_its_room(agent, turns, room):
    recaller = Recaller(lambda texts: np.ones((len(texts), 1)))
    text, recent = recaller.fit("Why?", turns, room, agent.library.templates["zh"])
    assert estimate_tokens(text + "".join(turn.question + turn.answer for turn in recent)) <= max(0, room)


def test_the_terminal(cli, home, monkeypatch):
    lines = [f"/image '{CAT}'", "How many dogs?", "/new 咖啡", f"{COFFEE} How many cups?", "/switch nowhere"]
    lines += ["/switch 猫", "And cats?", "/list", "/exit", "2+2"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    done = cli("chat", "猫")
    assert done.stdout.splitlines() == ["I found no dogs.", "I found 1 cup.", "I found 1 cat.", "* 猫", "  咖啡"]
    assert "no conversation named 'nowhere'" in done.stderr
