"""Conversations in SQLite or MySQL, through SQLAlchemy."""

import functools
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock

from agent_app.conversations.records import TurnRecord
from agent_app.core.errors import InputError, StoreError, missing_extra, one_line
from agent_app.core.locations import data_home, owner_only_file, private_folder

FORMAT_VERSION = "2"
MAX_NAME_LENGTH = 120
_CONVERSATIONS = sa.table("conversations", *map(sa.column, ("id", "owner", "name", "title", "updated")))
_TURNS = sa.table("turns", *map(sa.column, ("conversation", "number", "record")))
_VERSION = sa.table("agent_app_version", sa.column("version_num"))
# Alembic keeps the migration in progress in a module global.
_migrating = threading.Lock()


class Store:
    def __init__(self, url: sa.URL) -> None:
        is_sqlite = url.get_backend_name() == "sqlite"
        self._place = url.render_as_string(hide_password=True)
        arguments = {"timeout": 30} if is_sqlite else {"charset": "utf8mb4"}
        with missing_extra("mysql"):
            self._engine = sa.create_engine(url, connect_args=arguments, pool_pre_ping=not is_sqlite)
        with _migrating, FileLock(data_home() / "migration.lock"), self._transaction() as connection:
            if is_sqlite:
                connection.exec_driver_sql("pragma journal_mode=wal")
            else:
                # Held until the connection closes, against a process on another machine.
                connection.exec_driver_sql("select get_lock('agent-app migration', 60)")
            self._migrate(connection)
        self._engine.dispose()

    def _migrate(self, connection: sa.Connection) -> None:
        has_version = sa.inspect(connection).has_table(_VERSION.name)
        version = connection.scalar(sa.select(_VERSION)) if has_version else None
        if version and int(version) > int(FORMAT_VERSION):
            raise StoreError(f"{self._place} was written by a newer agent-app; upgrade to open it")
        if version != FORMAT_VERSION:
            from alembic import command, config

            alembic = config.Config(attributes={"connection": connection})
            alembic.set_main_option("script_location", "agent_app.conversations:migrations")
            command.upgrade(alembic, "head")

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise StoreError(f"{self._place} cannot be used ({one_line(error.orig or error)})") from error

    def find(self, owner: str, name: str) -> str | None:
        is_named = (_CONVERSATIONS.c.owner == owner) & (_CONVERSATIONS.c.name == name)
        with self._transaction() as connection:
            return connection.scalar(sa.select(_CONVERSATIONS.c.id).where(is_named))

    def create(self, owner: str, name: str) -> str:
        key = uuid.uuid4().hex
        with self._transaction() as connection:
            connection.execute(_CONVERSATIONS.insert().values(id=key, owner=owner, name=name, updated=time.time()))
        return key

    def titles(self, owner: str) -> list[tuple[str, str, float]]:
        """The name, first question and time of change of each conversation that has a turn, the latest first."""
        columns = _CONVERSATIONS.c
        query = sa.select(columns.name, columns.title, columns.updated).where(
            columns.owner == owner, columns.title.is_not(None)
        )
        with self._transaction() as connection:
            return [(name, title, at) for name, title, at in connection.execute(query.order_by(columns.updated.desc()))]

    def turns(self, key: str) -> list[TurnRecord]:
        query = sa.select(_TURNS.c.record).where(_TURNS.c.conversation == key).order_by(_TURNS.c.number)
        with self._transaction() as connection:
            return [TurnRecord.model_validate_json(record) for record in connection.scalars(query)]

    def add_turn(self, key: str, number: int, turn: TurnRecord) -> None:
        changes = {"updated": time.time()} | ({"title": turn.question[:MAX_NAME_LENGTH]} if number == 1 else {})
        with self._transaction() as connection:
            connection.execute(_CONVERSATIONS.update().where(_CONVERSATIONS.c.id == key).values(changes))
            connection.execute(_TURNS.insert().values(conversation=key, number=number, record=turn.model_dump_json()))

    def delete(self, key: str) -> None:
        with self._transaction() as connection:
            connection.execute(_TURNS.delete().where(_TURNS.c.conversation == key))
            connection.execute(_CONVERSATIONS.delete().where(_CONVERSATIONS.c.id == key))
        if self._engine.name == "sqlite":
            # Deleted rows stay readable in free pages and in the write-ahead log until both are written anew.
            with self._transaction() as connection:
                connection.exec_driver_sql("vacuum")
                connection.exec_driver_sql("pragma wal_checkpoint(truncate)")


def open_store(database: str | None) -> Store:
    try:
        return _opened(database, private_folder(data_home()))
    except OSError as error:
        raise StoreError(f"Conversations cannot be kept in {data_home()}: {error.strerror}") from error


@functools.cache
def _opened(database: str | None, home: Path) -> Store:
    if database is None:
        return Store(sa.URL.create("sqlite", database=str(owner_only_file(home / "conversations.db"))))
    try:
        url = sa.make_url(database)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("sqlite", "mysql", "mariadb") or not url.database:
        raise InputError("database must be sqlite:///FILE or mysql://USER:PASSWORD@HOST/NAME")
    return Store(url if url.get_backend_name() == "sqlite" else url.set(drivername="mysql+pymysql"))
