// Draws Vega-Lite charts with no network. Vega comes from the kernel, once for the whole page.

function loadVega(model) {
  if (window.whalekitVega) return window.whalekitVega;
  return new Promise((resolve) => {
    model.on("msg:custom", (_, [code]) => {
      window.whalekitVega ??= import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })))
        .then(() => window.vegaEmbed);
      resolve(window.whalekitVega);
    });
    model.send("vega");
  });
}

function render({ model, el }) {
  el.classList.add("wk", "tex2jax_ignore", "mathjax_ignore");
  const grid = el.appendChild(document.createElement("div"));
  grid.className = "wk-charts";
  const vega = loadVega(model);
  let views = [], drawn = "", queue = Promise.resolve(), waiting = false;

  async function update() {
    const [embed, specs, datasets] = [await vega, model.get("specs"), model.get("datasets")];
    waiting = false;
    if (!grid.clientWidth) return; // hidden; it is drawn when it gets a size
    const key = `${grid.clientWidth} ${JSON.stringify(specs)}`;
    if (key !== drawn) {
      views.forEach((view) => view.finalize());
      while (grid.children.length > specs.length) grid.lastChild.remove();
      while (grid.children.length < specs.length) grid.append(document.createElement("div"));
      specs.forEach((spec, i) => (grid.children[i].style.gridColumn = spec.width >= 720 ? "1 / -1" : ""));
      // In presentation mode the type is larger, and the chart is scaled to match.
      const zoom = parseFloat(getComputedStyle(el).fontSize) / 14;
      views = await Promise.all(specs.map(async (spec, i) => {
        const [cell, holder] = [grid.children[i], document.createElement("div")];
        const fitted = "mark" in spec || "layer" in spec
          ? { width: Math.floor(cell.clientWidth / zoom) - 2, autosize: { type: "fit-x", contains: "padding" } } : {};
        holder.style.zoom = zoom;
        const { view } = await embed(holder, structuredClone({ ...spec, ...fitted, datasets }), { actions: false, renderer: "svg" });
        cell.replaceChildren(holder);
        return view;
      }));
      drawn = key;
      return;
    }
    await Promise.all(views.map((view, i) => {
      const spec = JSON.stringify(specs[i]);
      for (const [name, rows] of Object.entries(datasets)) {
        if (spec.includes(`{"name":"${name}"}`)) view.data(name, structuredClone(rows));
      }
      return view.resize().runAsync();
    }));
  }

  function schedule() {
    if (waiting) return;
    waiting = true;
    queue = queue.then(update).catch((error) => {
      drawn = "";
      grid.replaceChildren(Object.assign(document.createElement("div"), { textContent: `The chart failed: ${error}` }));
    });
  }

  model.on("change:specs", schedule);
  model.on("change:datasets", schedule);
  let width = 0;
  const observer = new ResizeObserver(() => width !== (width = grid.clientWidth) && schedule());
  observer.observe(grid);
  return () => (observer.disconnect(), views.forEach((view) => view.finalize()));
}

export default { render };
