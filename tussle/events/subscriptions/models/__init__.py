"""Read models: a projection's documents, search terms and scores, kept up to date in Redis."""
