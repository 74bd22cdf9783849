"""`{{ at|when:"day" }}`: a time in the reader's own zone."""

from django import template

from config.i18n.times import time_element

register = template.Library()
register.filter("when", time_element)
