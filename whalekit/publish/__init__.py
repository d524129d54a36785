"""Getting the notebooks in front of people: in JupyterLab, on a projector, and as a page."""
