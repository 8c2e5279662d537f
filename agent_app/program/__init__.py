"""A question as a typed tree of operators, and what each operator means. Nothing here knows English or Chinese."""

from agent_app.program import operators  # noqa: F401 (importing them registers them)
