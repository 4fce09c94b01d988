"""From sentences to a verdict: premises, vocabulary, translation and its checks."""
