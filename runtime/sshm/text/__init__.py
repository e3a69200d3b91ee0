"""Raw text: its characters, the tokens that stay whole, and where its sentences end."""
