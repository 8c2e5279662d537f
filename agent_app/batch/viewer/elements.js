// Text only ever enters the page as textContent, so nothing in a file's name or an answer can be markup.
function add(parent, tag, properties = {}) {
  const { text: textContent = "", label, ...rest } = properties;
  const element = Object.assign(document.createElement(tag), { textContent }, rest);
  if (label) element.title = element.ariaLabel = label;
  return parent ? parent.appendChild(element) : element;
}

function say(name, ...figures) {
  return TEXTS[name].replaceAll("{}", () => figures.shift());
}
