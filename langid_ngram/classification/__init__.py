"""All three models on one text: their verdicts, and the trace of how each was reached."""
