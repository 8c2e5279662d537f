// A picture over the whole window. A click, the wheel, + and - zoom it, and dragging moves it.
function enlarge({ title, picture, download, aside }) {
  const dialog = add(document.body, "dialog", { className: "zoom app-part", ariaLabel: title, onclose: () => dialog.remove() });
  const bar = add(dialog, "header"), body = add(dialog, "div", { className: "zoom-body" });
  add(bar, "strong", { text: title });
  if (picture) zoomable(dialog, bar, add(body, "div", { className: "stage" }), picture, title);
  if (aside) body.append(aside);
  if (download) add(bar, "a", { text: say("download"), href: download, download: "" });
  add(bar, "button", { text: "✕", label: say("close"), autofocus: true, onclick: () => dialog.close() });
  dialog.showModal();
}

function zoomable(dialog, bar, stage, src, alt) {
  const MOST = 16, image = add(stage, "img", { src, alt, draggable: false, onload: () => zoomTo(1) });
  let zoom = 1, dragged = 0;

  // The point under the pointer stays where it is.
  function zoomTo(wanted, at) {
    const frame = stage.getBoundingClientRect(), before = image.getBoundingClientRect();
    const x = at?.clientX ?? frame.left + frame.width / 2, y = at?.clientY ?? frame.top + frame.height / 2;
    const fit = Math.min(frame.width / image.naturalWidth, frame.height / image.naturalHeight);
    zoom = Math.min(Math.max(wanted, 1), MOST);
    image.style.width = `${Math.floor(image.naturalWidth * fit * zoom)}px`;
    stage.classList.toggle("zoomed", zoom > 1);
    const after = image.getBoundingClientRect();
    stage.scrollBy(
      after.left + (x - before.left) * after.width / before.width - x,
      after.top + (y - before.top) * after.height / before.height - y,
    );
  }

  add(bar, "button", { text: "−", label: say("zoom_out"), onclick: () => zoomTo(zoom / 1.5) });
  add(bar, "button", { text: "+", label: say("zoom_in"), onclick: () => zoomTo(zoom * 1.5) });
  dialog.onkeydown = ({ key }) => zoomTo(zoom * ({ "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[key] ?? 1));
  stage.onwheel = (event) => {
    event.preventDefault();
    zoomTo(zoom * Math.exp(-event.deltaY / 400), event);
  };
  stage.onpointerdown = () => { dragged = 0; };
  stage.onpointermove = ({ buttons, pointerType, movementX, movementY }) => {
    if (!buttons || pointerType !== "mouse") return;
    dragged += Math.abs(movementX) + Math.abs(movementY);
    stage.scrollBy(-movementX, -movementY);
  };
  image.onclick = (event) => dragged < 5 && zoomTo(zoom > 1 ? 1 : 3, event);
}
