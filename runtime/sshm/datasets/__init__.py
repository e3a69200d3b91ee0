"""Public corpora, fetched from pinned commits and checked."""
