"""The steps that every language's recipe shares."""
