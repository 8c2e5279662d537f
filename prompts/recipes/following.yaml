# Follow-ups in a conversation. Each repeats the last question; with none before it, the vision model is asked.
version: 1

recipes:
  - name: and_another_thing
    follows: true
    slots: {object: thing}
    ask:
      en:
        - and [the|a|any] {object}
        - "[and] (what about|how about) [the|a|any] {object} [then|instead]"
        - (same|do the same|same question|the same thing|now) for [the] {object}
        - "[the] {object} (too|as well|instead)"
      zh: ["[那|那么]{object}呢", "(换成|还有|再看看){object}[呢]"]
    or_look: true

  - name: and_another_picture
    follows: true
    ask:
      en:
        - "[and] (what about|how about) [in] (this one|this|that one|<picture>|here|now|these)"
        - and (this one|this|in this one|here|now|in <picture>|<picture>)
        - (same|do the same|same question|the same thing|again) [for this one|for <picture>|here]
        - "[now] this one [too]"
      zh: ["[那|那么](这张|这个|这一张|这幅|<picture>|这里)[里]呢", "(再看看|换成|还有)(这张|这个)", (同样的问题|再来一次)]
    or_look: true
