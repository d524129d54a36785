"""Drives a panel as a user would: only through controls that are drawn and enabled."""

from bs4 import BeautifulSoup


def soup(panel):
    return BeautifulSoup(panel.html, "html.parser")


def shown(panel):
    """The panel's text."""
    return " ".join(soup(panel).get_text(" ").split())


def _label(element):
    return " ".join((element.get("aria-label") or element.get_text(" ")).split())


def _find(panel, selector, label):
    found = [
        each
        for each in soup(panel).select(selector)
        if label in _label(each) or label == each.get("data-value")
    ]
    assert found, f"no control {label!r} in: {shown(panel)}"
    control = min(found, key=lambda each: _label(each) != label)
    assert not control.has_attr("disabled"), f"{label!r} is disabled"
    return control


def click(panel, label):
    """Press the button with this text, or this `data-value`."""
    button = _find(panel, "button[data-act]", label)
    panel.act(button["data-act"], button.get("data-value", ""))


def enter(panel, label, entry):
    """Change the field with this `aria-label`."""
    field = _find(panel, "input[data-act], select[data-act], textarea[data-act]", label)
    panel.act(field["data-act"], field.get("data-value", ""), entry)


def submit(panel, act, value=None, **entries):
    """Send a form, with its fields as drawn except for those given."""
    forms = soup(panel).select(f"form[data-act={act}]")
    form = next(each for each in forms if value in (None, each.get("data-value")))
    fields = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            option = field.select_one("option[selected]") or field.option
            fields[field["name"]] = option.get("value", option.text)
        elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
            fields[field["name"]] = field.get("value", field.text)
    assert set(entries) <= {field["name"] for field in form.select("[name]")}
    panel.act(act, form.get("data-value", ""), fields | entries)
