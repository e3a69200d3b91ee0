"""From scores to labels, on arrays. The plugin's heads and exported models both decode here."""
