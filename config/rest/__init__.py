"""The parts that every route of the REST API shares: parsing, rendering, errors and the OpenAPI schema."""
