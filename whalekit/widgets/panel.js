// Shows HTML from Python, and sends back whatever is clicked, changed or submitted that has `data-act`.

// Updates nodes in place, so that focus, scrolling and half-typed text survive a redraw.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const stated = (node) => node.matches("select") ? node.querySelector("[selected]")?.value
    : node.matches("[type=checkbox], [type=radio]") ? node.defaultChecked : node.defaultValue;
  const control = old.matches("select, textarea, input:not([type=file])");
  const restated = control && (stated(old) !== stated(fresh) || old.name !== fresh.name);
  const [value, checked] = [fresh.value, fresh.checked];
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, fresh);
  const typing = old === document.activeElement && old.matches("input, textarea");
  if (control && (restated || (old.dataset.act && !typing))) Object.assign(old, { value, checked });
}

function morphChildren(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  wanted.forEach((node, i) => (had[i] ? morph(had[i], node) : old.append(node)));
  had.slice(wanted.length).forEach((node) => node.remove());
}

// Run All Cells leaves the page at the last cell. Once it has finished, come back to this element.
function comeBackTo(el) {
  const stop = () => clearInterval(watch);
  const watch = setInterval(() => {
    const prompts = [...(el.closest(".jp-NotebookPanel")?.querySelectorAll(".jp-InputPrompt") ?? [])];
    if (prompts.some((prompt) => prompt.textContent.includes("*"))) return;
    stop();
    if (prompts.length) setTimeout(() => el.scrollIntoView(), 400);
  }, 300);
  for (const moved of ["wheel", "pointerdown"]) document.addEventListener(moved, stop, { once: true });
}

function render({ model, el }) {
  el.classList.add("wk", "tex2jax_ignore", "mathjax_ignore");
  el.dataset.lmSuppressShortcuts = "true"; // keys work the controls, not the notebook
  el.tabIndex = -1;
  let tick, silence, touch;

  const send = (source, entry, buffers) => {
    const { act = "tick", value = "" } = source.dataset;
    const once = source.matches("form, button:not([data-repeat])");
    const click = once ? model.get("clicks") : null;
    model.send({ act, value, entry, click }, undefined, buffers);
    silence ??= setTimeout(() => el.classList.add("wk-silent"), 8000);
  };

  const draw = () => {
    const focused = el.contains(document.activeElement);
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    morphChildren(el, fresh.content);
    if (focused && (!el.contains(document.activeElement) || document.activeElement.disabled)) {
      // On a touch screen, focusing a field would raise the keyboard.
      ((!touch && el.querySelector("[data-focus]:enabled")) || el).focus({ preventScroll: true });
    }
    // An element with `data-tick` asks to be called back after that many milliseconds.
    clearTimeout(tick);
    const timer = el.querySelector("[data-tick]");
    if (timer) tick = setTimeout(() => send(timer, null), Number(timer.dataset.tick));
  };

  el.addEventListener("pointerdown", (event) => (touch = event.pointerType === "touch"));
  // JupyterLab cancels line breaks typed inside a cell, and with them the submitting of a form.
  el.addEventListener("keydown", (event) => {
    const { key, isComposing, target } = event;
    if (key !== "Enter" || isComposing || !target.matches("textarea, input:not([type=file])")) return;
    event.preventDefault();
    if (target.matches("textarea")) return void document.execCommand("insertText", false, "\n");
    target.blur(); // which reports any change
    target.focus();
    if (!event.repeat) target.form?.requestSubmit(target.form.querySelector("button:not([type=button])"));
  });
  el.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-act]");
    // The second half of a double click would land on whatever is drawn there next.
    if (button && (event.detail < 2 || "repeat" in button.dataset)) send(button);
    else if (event.detail > 1 && event.target.closest("form button")) event.preventDefault();
  });
  el.addEventListener("change", async ({ target }) => {
    if (!target.dataset.act) return;
    if (target.type !== "file") return send(target, target.type === "checkbox" ? target.checked : target.value);
    const [file] = target.files;
    // Just over the kernel's limit is enough for it to refuse the file.
    if (file) send(target, file.name, [await file.slice(0, model.get("upload_limit") + 1).arrayBuffer()]);
    target.value = "";
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, Object.fromEntries(new FormData(event.target, event.submitter)));
  });

  model.on("change:html", draw);
  model.on("change:replies", () => {
    silence = void clearTimeout(silence);
    el.classList.remove("wk-silent");
    draw();
  });
  draw();
  if (el.querySelector("[data-arrive]")) comeBackTo(el);
  return () => [tick, silence].forEach(clearTimeout);
}

export default { render };
