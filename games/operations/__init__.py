"""Tools for the host who runs a site: backups, health checks, metrics, rebuilds and demo data."""
