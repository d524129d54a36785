// Opens the browser's print dialog on a page that the kernel sends, without showing that page.

function render({ model, el }) {
  const print = (page) => {
    const frame = Object.assign(document.createElement("iframe"), { title: "Page to print", srcdoc: page });
    frame.style.cssText = "position: absolute; width: 0; height: 0; border: 0; visibility: hidden";
    frame.onload = () => frame.contentWindow.print();
    el.replaceChildren(frame);
  };
  model.on("msg:custom", print);
  return () => model.off("msg:custom", print);
}

export default { render };
