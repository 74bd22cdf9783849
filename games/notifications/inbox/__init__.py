"""Notifications: what each person must hear of, stored until it no longer applies."""
