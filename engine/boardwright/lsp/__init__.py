"""The language server. Only `server` and `protocol` speak the protocol's types."""
