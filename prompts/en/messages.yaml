# Sentences that the agent itself says. `detail` is the cause or the findings, where there are any.
can_answer: I can answer now.
unreadable_reply: >-
  The reply had neither an action nor a final answer. Write "Action:" and "Action Input:", or "Final Answer:".
cut_reply: The reply was cut off by the token limit. Be brief.
needs_picture: This question is about a picture, but none is attached.
needs_pictures: This question compares {{ detail }} pictures; attach exactly that many.
no_such_picture: There is no {{ detail }} among the attached pictures.
not_covered: The tools that are on cannot answer this without an LLM. Add one with --provider.
each_picture_alone: Each picture was looked at alone. An LLM, added with --provider, can relate them to each other.
estimated: This rests on the vision model's guess.
low_confidence: It is not confident, so this is only a guess. A stronger model, such as an LLM added with --provider, may know.
unread_language: The vision model does not read this language. Ask in English, or add an LLM with --provider.
illegible: I found print that I could not read with confidence. It may be mirrored, blurred, or in a script other than Latin or Chinese.
more_frames: The file has more pages or frames, and this tool was given only the first. Save each as a picture of its own to ask about all.
frames_differ: The frames that I looked at give different answers.
no_result: So there is no sure result.
not_borne_out: The rest of the print does not bear this out, or has a rival to it, so check it.
not_on_every_bill: It was not found on every bill in the file.
not_hidden: Nothing was hidden, so there is no picture.
could_not: I could not answer. {{ detail }}
stopped: I stopped before reaching an answer.
known_so_far: "What is known so far: {{ detail }}"
cancelled: The run was cancelled.
not_approved: "{{ detail }} was not run, because it was not approved."
nobody_to_ask: "{{ detail }} was not run. It has side effects, and there is nobody to approve it."
not_repeated: "{{ detail }} has side effects, and this call was already asked for once. It was not run again."
blocked: "Blocked: {{ detail }}"
not_looked: No tool looked at the picture, so nothing bears this out.
not_made: No tool made such a picture or file.
# An LLM is told these in place of the message of the same name, whose advice is for a person.
low_confidence_for_llm: The vision model is not confident. Check it with another tool, or say that you cannot tell.
unread_language_for_llm: The vision model reads only English. Ask it again in English.
more_frames_for_llm: This tool saw only the first page or frame. Say so in your answer.
