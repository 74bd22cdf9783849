"""Filling in the Site page as a browser does."""

from django.forms import CheckboxInput

SITE = "/admin/site/site/"


def open_form(browser):
    """What the page would send if nothing were touched."""
    fields = {}
    for field in browser.get(SITE).context["adminform"].form:
        shown = field.field.widget.format_value(field.value()) or ""
        shown = shown[0] if isinstance(shown, list) else shown
        ticked = isinstance(field.field.widget, CheckboxInput)
        fields[field.name] = ("on" if field.value() else "") if ticked else shown
        fields[field.html_initial_name] = field.field.hidden_widget().format_value(field.value()) or ""
    return fields


def save(browser, form=None, **changes):
    return browser.post(SITE, (form or open_form(browser)) | changes)
