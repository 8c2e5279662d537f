// Shows the open conversation, and follows its running turn. The server makes the HTML, with all text escaped.
window.chat = {
  name: kept("conversation") ?? newName(),
  count: 0,
  following: 0,

  mount(element) {
    for (const part of ["transcript", "welcome", "turns", "running", "announcement"]) this[part] = element.querySelector(`.${part}`);
    element.onclick = ({ target }) => {
      const { sample, post: url } = target.closest("button")?.dataset ?? {};
      if (url) post(url);
      if (!sample) return;
      this.sample = Number(sample);
      document.getElementById("try-sample").click();
    };
    keep("conversation", this.name);
    this.count = 0;
    this.follow();
  },

  mountList(element) {
    this.list = element.querySelector("nav");
    this.showList();
    element.onclick = async ({ target }) => {
      const { open, delete: doomed, title } = target.closest("button")?.dataset ?? {};
      if (open) this.open(open);
      if (!doomed || !confirm(say("confirm_delete", title))) return;
      await post(`mine/chat/delete?name=${doomed}`);
      if (doomed === this.name) this.open(newName());
      else this.follow();
    };
  },

  open(name) {
    Object.assign(this, { name, count: 0, wasRunning: false });
    keep("conversation", name);
    this.turns.replaceChildren();
    fill(this.running, "");
    showTab("chat");
    if (isPhone()) showPanel(false);
    this.follow();
  },

  sent(box) {
    keep("draft", box?.text ?? "");
    this.follow();
  },

  // A later call takes over from an earlier one.
  async follow() {
    const own = ++this.following;
    let version = 0;
    try {
      do {
        const state = await request(`mine/chat/state?${new URLSearchParams({ name: this.name, have: this.count, version })}`);
        if (own !== this.following) return;
        this.show(state);
        ({ version } = state);
      } while (version);
    } catch (error) {
      add(this.running, "p", { className: "notice", role: "alert", text: error.message });
    }
  },

  show({ turns, count, running, past }) {
    if (count < this.count) return this.open(this.name);
    const isLost = this.wasRunning && !running && !turns.length;
    if (isLost) this.running.querySelector(".reply").replaceChildren(add(null, "p", { className: "notice", role: "alert", text: say("lost_turn") }));
    else fill(this.running, running ?? "");
    this.turns.insertAdjacentHTML("beforeend", turns.join(""));
    this.welcome.hidden = Boolean(count || running || isLost);
    if (turns.length) this.reveal(this.turns.lastElementChild);
    if (running) this.transcript.scrollTop = this.transcript.scrollHeight;
    Object.assign(this, { count, past, wasRunning: Boolean(running) });
    this.showList();
  },

  // The answer starts near the top, with as much of its question above it as leaves room for the evidence.
  reveal(turn) {
    const reply = turn.querySelector(".reply");
    this.transcript.scrollTop = Math.max(turn.offsetTop, reply.offsetTop - this.transcript.clientHeight / 4);
    this.announcement.textContent = [...reply.querySelectorAll(".verdict, .answer")].map((each) => each.textContent).join(" ");
  },

  showList() {
    if (!this.list) return;
    fill(this.list, this.past ?? "");
    for (const time of this.list.querySelectorAll("time")) {
      time.textContent = new Date(1000 * time.dataset.at).toLocaleString(TEXTS.locale, { dateStyle: "medium", timeStyle: "short" });
    }
  },
};
