"""Settings, profiles and providers, and the YAML files that hold them."""
