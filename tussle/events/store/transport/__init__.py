"""Talking to Redis: connections, Sentinels, Clusters, replicas and failures."""
