"""What is made from a corpus or a model: tables, charts, measures, samples and ARPA."""
