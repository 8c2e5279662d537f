"""Reading a question and wording an answer, in each language."""
