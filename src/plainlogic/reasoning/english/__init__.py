"""General English: words, sentences, verbs and quantities."""
