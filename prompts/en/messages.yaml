# Sentences that the agent itself says. `detail` is the cause or the findings, where there are any.
can_answer: I can answer now.
unreadable_reply: >-
  The reply had neither an action nor a final answer. Write "Action:" and "Action Input:", or "Final Answer:".
cut_reply: The reply was cut off by the token limit. Be brief.
needs_picture: This question is about a picture, but none is attached.
needs_pictures: This question compares {{ detail }} pictures; attach exactly that many.
no_such_picture: There is no {{ detail }} among the attached pictures.
not_covered: No recipe with the tools that are on covers this question. An LLM planner can do more.
not_covered_without_picture: >-
  No picture is attached, and no recipe covers this question. An LLM planner can do more.
each_picture_alone: Each picture was looked at alone. An LLM planner can relate them to each other.
estimated: This is the vision model's estimate; no other tool could check it.
doubted: "This may be wrong: {{ detail }}"
could_not: I could not answer. {{ detail }}
stopped: I stopped before reaching an answer.
known_so_far: "What is known so far: {{ detail }}"
cancelled: The run was cancelled.
not_approved: "{{ detail }} was not run, because it was not approved."
nobody_to_ask: "{{ detail }} was not run. It has side effects, and there is nobody to approve it."
not_repeated: "{{ detail }} has side effects, and this call was already asked for once. It was not run again."
blocked: "Blocked: {{ detail }}"
