"""Answer a question about a whole folder, in one step of the ReAct loop."""
