"""What a host sets in the admin: the name, the footer, announcements, and who may come in."""
