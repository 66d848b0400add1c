"""What the service and its client both know: the type of each reply, filed like the routes.

The documents that a fight in process also gives are in `tussle.projections.documents`.
"""
