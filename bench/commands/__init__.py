"""Every command in every language, with no peer."""
