"""The scheduler cuts a survey into tasks, for workers on this machine or on a cluster."""
