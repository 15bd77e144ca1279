"""Games and states: play, views, logs, samples, records and rule tests."""
