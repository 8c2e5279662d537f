// A batch's rows as a table that sorts, filters and adds up. With `correct`, its values can be edited.
class Results {
  static PAGE = 60;
  static BARS = 12;
  #rows = new Map();
  #page = 0;
  #order = { column: -1, sign: 1 };
  #bar = null;
  #released = Promise.resolve();

  constructor(root, heads, correct) {
    Object.assign(this, { heads, correct });
    const refilter = () => this.#show(0);
    this.charts = add(root, "div", { className: "charts" });
    const tools = add(root, "nav", { className: "table-tools" });
    this.state = add(tools, "select", { label: TEXTS.heads.state, onchange: refilter });
    this.search = add(tools, "input", { type: "search", placeholder: say("search"), label: say("search"), oninput: refilter });
    const gallery = add(tools, "button", { text: say("as_gallery"), ariaPressed: "false" });
    gallery.onclick = () => { gallery.ariaPressed = this.table.classList.toggle("as-gallery"); };
    this.previous = add(tools, "button", { text: say("previous"), onclick: () => this.#show(this.#page - 1) });
    this.next = add(tools, "button", { text: say("next"), onclick: () => this.#show(this.#page + 1) });
    this.place = add(tools, "span", { className: "place" });
    this.table = add(add(root, "div", { className: "scrolls" }), "table", { className: "results" });
    // A button that is replaced between the press and the release would never get its click.
    root.onpointerdown = () => {
      this.#released = new Promise((done) => {
        for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(done), { once: true });
      });
    };
  }

  async put(rows) {
    for (const row of rows) this.#rows.set(row.file, row);
    await this.#released;
    // New rows wait while someone is typing in a cell.
    if (!this.table.querySelector("input:read-write")) this.#show(this.#page);
  }

  #show(page) {
    const all = [...this.#rows.values()].flatMap((row) => row.lines.map((line) => ({ ...line, row })));
    this.#listStates(all);
    this.#drawCharts(all);
    const words = this.search.value.toLowerCase(), state = this.state.value;
    const lines = all.filter(({ label, row, cells }) =>
      (!state || row.state === state)
      && (!this.#bar || this.#bar.holds(cells[this.#bar.column].value))
      && [label, row.answer, ...cells.map((cell) => worded(cell))].join(" ").toLowerCase().includes(words));
    lines.sort((one, other) => this.#compare(one, other));
    this.#page = Math.max(0, Math.min(page, Math.ceil(lines.length / Results.PAGE) - 1));
    const start = this.#page * Results.PAGE, end = Math.min(lines.length, start + Results.PAGE);
    this.table.replaceChildren();
    const top = add(this.table, "thead"), body = add(this.table, "tbody");
    this.#drawHeads(add(top, "tr"));
    this.#drawSums(top, lines);
    for (const line of lines.slice(start, end)) this.#drawLine(add(body, "tr", { className: line.row.state }), line);
    this.place.textContent = say("place", Math.min(end, start + 1), end, lines.length);
    this.previous.disabled = !start;
    this.next.disabled = end === lines.length;
    this.previous.hidden = this.next.hidden = lines.length <= Results.PAGE;
  }

  // Columns are numbered as the values are. The file comes before them, and the answer and the status after.
  #compare(...pair) {
    const { column, sign } = this.#order;
    const [one, other] = pair.map(({ label, cells, row }) =>
      [label, ...cells.map((cell) => cell.value), row.answer, row.state][column + 1]);
    if (one === null || other === null) return (one === null) - (other === null);
    const byText = () => Results.#collator.compare(worded({ value: one }), worded({ value: other }));
    return sign * (typeof one === "number" && typeof other === "number" ? one - other : byText());
  }

  static #collator = new Intl.Collator(undefined, { numeric: true });

  #drawHeads(line) {
    add(line, "th", { ariaLabel: TEXTS.heads.picture });
    [TEXTS.heads.file, ...this.heads, TEXTS.heads.answer, TEXTS.heads.state].forEach((text, place) => {
      const column = place - 1, sign = this.#order.column === column ? this.#order.sign : 0;
      const head = add(line, "th", { scope: "col", ariaSort: ["descending", null, "ascending"][sign + 1] });
      add(head, "button", { text }).onclick = () => {
        this.#order = { column, sign: -sign || 1 };
        this.#show(0);
        this.table.querySelector("[aria-sort] button").focus();
      };
    });
  }

  #drawSums(parent, lines) {
    const bills = new Set();
    const once = lines.filter(({ bill }) => !bill || (!bills.has(bill) && bills.add(bill)));
    const sums = this.heads.map((_, column) => summed(once.map((line) => line.cells[column])));
    if (!sums.some(Boolean)) return;
    const line = add(parent, "tr", { className: "sums" });
    add(line, "td");
    add(line, "td", { text: say("sum") });
    sums.forEach((text, column) => { add(line, "td", { text }).dataset.head = this.heads[column]; });
    add(line, "td", { colSpan: 2, text: once.length < lines.length ? say("repeated", lines.length - once.length) : "" });
  }

  #drawLine(element, line) {
    const { row, label, name, cells } = line, picture = add(element, "td", { className: "thumb" });
    // With a bill on each page, a line opens at its own.
    const open = () => openRow(row, row.views?.length === row.lines.length ? row.lines.findIndex((each) => each.label === label) : 0);
    if (row.picture) add(picture, "img", { src: row.thumbnail ?? row.picture, alt: "", loading: "lazy", onclick: open });
    add(add(element, "td", { className: "name" }), "button", { text: name, onclick: open });
    cells.forEach((cell, column) => {
      const holder = add(element, "td", { className: `value ${cell.doubt ? "doubt" : ""}`, title: cell.doubt });
      holder.dataset.head = this.heads[column];
      add(holder, "span", { text: worded(cell) });
      if (this.correct) {
        add(holder, "button", { text: "✎", label: say("correct"), onclick: () => this.#edit(holder, line, column) });
      }
    });
    const isSaid = cells.some((cell) => cell.value === row.answer) || (cells.length > 1 && row.state === "measured");
    add(add(element, "td", { className: "told" }), "div", { text: isSaid ? "" : row.answer });
    add(add(element, "td"), "span", { text: TEXTS.states[row.state], className: `badge ${row.state}` });
  }

  #edit(holder, { row, label, cells }, column) {
    const { value } = cells[column];
    const before = typeof value === "object" && value ? JSON.stringify(value) : worded({ value });
    const input = add(null, "input", { value: before, label: say("correct") });
    holder.replaceChildren(input);
    input.select();
    const finish = async (isWanted) => {
      if (input.readOnly) return;
      input.readOnly = true;
      try {
        const typed = { [say("true")]: "true", [say("false")]: "false" }[input.value] ?? input.value;
        // Enter on a doubtful value, as it stands, confirms it.
        await this.put(isWanted ? await this.correct({ file: row.file, label, column, typed }) : []);
      } catch (error) {
        input.readOnly = false;
        input.setCustomValidity(error.message);
        input.reportValidity();
      }
    };
    input.oninput = () => input.setCustomValidity("");
    input.onblur = () => finish(input.value !== before && input.checkValidity());
    input.onkeydown = ({ key, isComposing }) => {
      if (!isComposing && (key === "Enter" || key === "Escape")) finish(key === "Enter");
    };
  }

  #listStates(lines) {
    const chosen = this.state.value, counts = tally(lines.map((line) => line.row.state));
    this.state.replaceChildren(
      new Option(`${say("all")} (${lines.length})`, ""),
      ...counts.map(([state, count]) => new Option(`${TEXTS.states[state]} (${count})`, state, false, state === chosen)),
    );
  }

  #drawCharts(lines) {
    this.charts.replaceChildren();
    this.heads.forEach((head, column) => {
      const values = lines.map((line) => line.cells[column].value).filter((value) => value !== null);
      const bars = barsOf(values).map((bar) => ({ ...bar, column, count: values.filter(bar.holds).length }));
      // A bar that is gone, after a correction or with new rows, could not be switched off again.
      if (this.#bar?.column === column && !bars.some(({ label }) => label === this.#bar.label)) this.#bar = null;
      const most = Math.max(...bars.map((bar) => bar.count));
      // A bar for each file says nothing.
      if (most < 2 && this.#bar?.column !== column) return;
      const chart = add(this.charts, "section");
      add(chart, "h2", { text: say("by_value", head) });
      for (const bar of bars) {
        const isChosen = this.#bar?.column === column && this.#bar.label === bar.label;
        const button = add(chart, "button", { className: "bar", ariaPressed: String(isChosen) });
        button.onclick = () => {
          this.#bar = isChosen ? null : bar;
          this.#show(0);
        };
        add(button, "span", { text: bar.label });
        add(button, "i").style.width = `${100 * bar.count / most}%`;
        add(button, "span", { text: bar.count });
      }
    });
  }
}

function worded({ value, currency }) {
  if (value === null) return "";
  if (typeof value === "boolean") return say(String(value));
  if (Array.isArray(value)) return value.map((each) => worded({ value: each })).join("; ");
  if (typeof value === "object") return Object.entries(value).map(([name, each]) => `${name}: ${worded({ value: each })}`).join(", ");
  if (typeof value !== "number" || !currency) return String(value);
  return `${value.toFixed(Math.max(2, String(value).split(".")[1]?.length ?? 0))} ${currency}`;
}

function tally(items) {
  return [...Map.groupBy(items, (item) => item)].map(([item, all]) => [item, all.length]).sort((a, b) => b[1] - a[1]);
}

// Currencies are never added to each other.
function summed(cells) {
  const known = cells.filter((cell) => cell.value !== null);
  if (!known.length || !known.every((cell) => typeof cell.value === "number")) return "";
  const sums = [...Map.groupBy(known, (cell) => cell.currency)].map(([currency, each]) =>
    worded({ currency, value: +each.reduce((sum, cell) => sum + cell.value, 0).toFixed(3) }));
  const notes = { in_doubt: known.filter((cell) => cell.doubt).length, no_value: cells.length - known.length };
  return [...sums, ...Object.entries(notes).filter(([, count]) => count).map((note) => `(${say(...note)})`)].join("\n");
}

function barsOf(values) {
  if (values.length && values.every((value) => typeof value === "number")) {
    const distinct = [...new Set(values)].sort((a, b) => a - b), { BARS } = Results;
    if (distinct.length <= BARS) return distinct.map((each) => ({ label: String(each), holds: (value) => value === each }));
    const step = (distinct.at(-1) - distinct[0]) / BARS, edge = (n) => +(distinct[0] + n * step).toPrecision(3);
    return Array.from({ length: BARS }, (_, n) => ({
      label: `${edge(n)} – ${edge(n + 1)}`,
      holds: (value) => value !== null && Math.min(BARS - 1, Math.floor((value - distinct[0]) / step)) === n,
    }));
  }
  // A list of objects counts under each of its labels.
  const labelsOf = (value) => (Array.isArray(value) ? value : value && typeof value === "object" ? Object.keys(value) : [value])
    .map((each) => worded({ value: each }));
  return tally(values.flatMap(labelsOf)).slice(0, Results.BARS)
    .map(([label]) => ({ label, holds: (value) => labelsOf(value).includes(label) }));
}

function openRow(row, view) {
  const { file, picture, download, state, answer, steps, views = [] } = row, aside = add(null, "aside");
  if (views.length) {
    const pages = add(aside, "select", { label: TEXTS.heads.picture });
    pages.append(...views.map((text, at) => new Option(text, at, false, at === view)));
    pages.onchange = () => { aside.closest("dialog").querySelector("img").src = `${picture}&view=${pages.value}`; };
  }
  add(aside, "span", { text: TEXTS.states[state], className: `badge ${state}` });
  add(aside, "p", { text: answer, className: "answer" });
  for (const step of steps) {
    const list = add(aside, "dl", { className: "step" });
    for (const part of ["thought", "action", "observation", "failure"].filter((each) => step[each])) {
      add(list, "dt", { text: say(part) });
      add(list, "dd", { text: step[part] });
    }
  }
  enlarge({ title: file, picture: view ? `${picture}&view=${view}` : picture, download, aside });
}
