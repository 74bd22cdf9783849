"""Signing in through the host's OpenID Connect provider. allauth speaks the protocol."""
