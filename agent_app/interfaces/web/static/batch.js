// Uploads files and folders to the visitor's batch, and follows its rows.
window.batch = {
  uploaded: Promise.resolve(),
  edition: "",
  after: 0,
  following: 0,

  mountFiles(element) {
    const zone = element.querySelector(".drop");
    Object.assign(this, { count: zone.querySelector(".count"), clear: zone.querySelector("[data-clear]"), notice: zone.querySelector(".notice") });
    for (const input of zone.querySelectorAll("input")) {
      zone.querySelector(`[data-pick=${input.name}]`).onclick = () => input.click();
      input.onchange = () => {
        this.add([...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
        input.value = "";
      };
    }
    zone.ondragover = zone.ondragleave = (event) => {
      event.preventDefault();
      zone.classList.toggle("over", event.type === "dragover");
    };
    zone.ondrop = (event) => {
      event.preventDefault();
      zone.classList.remove("over");
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      this.add(Promise.all(items.map((item) => filesIn(item.webkitGetAsEntry() ?? item.getAsFile()))).then((each) => each.flat()));
    };
    this.clear.onclick = async () => {
      if (!confirm(say("confirm_clear"))) return;
      await post("mine/batch/delete");
      this.follow();
    };
    this.follow();
  },

  mountRows(element) {
    Object.assign(this, { status: element.querySelector(".status"), rows: element.querySelector(".rows"), edition: "" });
    this.status.onclick = async ({ target }) => {
      if (!target.dataset.post) return;
      await post(target.dataset.post);
      this.follow();
    };
    document.addEventListener("visibilitychange", () => document.hidden || this.follow());
    this.follow();
  },

  add(files) {
    this.uploaded = this.uploaded.then(async () => this.upload(await files)).catch((error) => this.complain(error.message));
  },

  async upload(files) {
    // What file managers leave in every folder.
    const wanted = files.filter(([, file]) => !/^(\.DS_Store|Thumbs\.db|desktop\.ini|\._.*)$/.test(file.name));
    const waiting = withOwnNames(wanted).entries();
    Object.assign(this.notice, { hidden: true, textContent: "" });
    window.onbeforeunload = (event) => event.preventDefault();
    await Promise.all(Array.from({ length: 3 }, async () => {
      for (const [number, [name, file]] of waiting) {
        this.count.textContent = say("uploading", number + 1, wanted.length);
        try {
          // A file that cannot be read would otherwise look like a lost connection, and be tried for ever.
          await file.slice(0, 1).arrayBuffer();
          if (file.size > 2 ** 30) throw new Error(say("too_large"));
          await request(`mine/batch/upload?${new URLSearchParams({ name })}`, { method: "PUT", body: file });
        } catch (error) {
          this.complain(say("not_uploaded", name, error.message));
        }
      }
    }));
    window.onbeforeunload = null;
    this.follow();
  },

  complain(text) {
    this.notice.hidden = false;
    this.notice.append(`${text}\n`);
  },

  // A later call takes over from an earlier one.
  async follow() {
    if (!this.count || !this.status) return;
    for (const own = ++this.following; ;) {
      const state = await request(`mine/batch/state?${new URLSearchParams({ edition: this.edition, after: this.after })}`)
        .catch((error) => this.complain(error.message));
      if (!state || own !== this.following) return;
      this.show(state);
      if (!state.isRunning && !state.rows.length) return;
      if (state.isRunning) await pause(0.4);
    }
  },

  show({ files, status, edition, heads, rows, after }) {
    if (!window.onbeforeunload) this.count.textContent = files ? say("file_count", files) : "";
    this.clear.hidden = !files;
    if (edition !== this.edition) {
      this.rows.replaceChildren();
      this.results = edition && new Results(this.rows, heads, (change) => post("mine/batch/correct", change));
      this.rows.hidden = true;
    }
    Object.assign(this, { edition, after: after ?? 0 });
    fill(this.status, status);
    if (!rows.length) return;
    this.rows.hidden = false;
    this.results.put(rows);
  },
};

// Each as its path and itself.
async function filesIn(entry) {
  if (entry instanceof File) return [[entry.name, entry]];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const reader = entry.createReader(), files = [];
  // A reader gives a hundred entries at a time.
  for (let some; (some = await new Promise((...settle) => reader.readEntries(...settle))).length;) {
    files.push(...(await Promise.all(some.map(filesIn))).flat());
  }
  return files;
}

// Two files of one name that come together are both meant, even if they are the same picture.
function withOwnNames(files) {
  const taken = new Set(files.map(([name]) => name)), seen = new Set();
  return files.map(([name, file]) => {
    let own = name;
    for (let number = 2; seen.has(name) && taken.has(own); number++) own = name.replace(/(\.[^./]*)?$/, ` (${number})$1`);
    seen.add(name);
    taken.add(own);
    return [own, file];
  });
}
