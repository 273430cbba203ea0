"""Search engines. They know nothing of files or wording, and nothing here is trusted."""
