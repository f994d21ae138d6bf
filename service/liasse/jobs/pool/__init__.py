"""The processes that do CPU work: on this machine, or on others through Celery."""
