"""From a form's export to a proposal of what to count, which the instructor checks before it is saved."""
