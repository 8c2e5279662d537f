"""Planners decide the next step: from recipes, with a local LLM, or through an OpenAI-compatible endpoint."""
