"""The API's routes for matches: thin views, the serializers of their requests, and each game's schema."""
