"""Tensors and batches of games for learners, made by a driver that serves every game."""
