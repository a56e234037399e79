"""Replays stored results, so that users can check the same bits on their own machines."""
