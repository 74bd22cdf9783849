"""What every route of the REST API shares: parsing, errors and the OpenAPI schema."""
