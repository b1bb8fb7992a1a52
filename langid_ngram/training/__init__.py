"""Building and evaluating models. `full` never imports this."""
