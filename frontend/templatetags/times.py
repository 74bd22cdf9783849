"""The filter that shows a time in the reader's zone, as in `{{ at|when:"day" }}`."""

from django import template

from config.i18n.times import time_element

register = template.Library()
register.filter("when", time_element)
