"""Times every page, route, socket and command, on a usual site and on one ten times as large."""
