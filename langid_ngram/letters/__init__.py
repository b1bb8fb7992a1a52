"""The unigram and bigram models of the letters a to z, simple enough to check by hand."""
